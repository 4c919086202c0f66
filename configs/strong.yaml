run: {minutes: 10}
