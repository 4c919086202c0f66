// On a 9×9 board, under the rules of Ninuki-renju.

export const RULES = "ninuki,size=9";

export const LESSONS = [
  {
    title: "Five in a row",
    position: "9/9/9/5o3/1oxxxx3/3oo4/9/9/9 b 0 0",
    task: "Players take turns to put a stone on a point. Five in a row win: across, up or along a diagonal. You are Black. Make five.",
    point: "G5",
    moral:
      "That wins. In a real game the board is 19×19, and Black's first stone goes in the centre.",
  },
  {
    title: "The capture",
    position: "9/9/4x4/9/2xoo4/9/9/9/9 b 0 0",
    task: "Shut exactly two of your opponent's stones between two of yours, and they are captured. Take White's pair.",
    point: "F5",
    moral:
      "Five captured pairs win the game too. Moving in between two enemy stones yourself is safe.",
  },
  {
    title: "The breakable five",
    position: "9/9/9/9/1oxxxx3/4x4/4o4/2o6/9 b 0 0",
    moves: "G5",
    task: "Black has five, but has not won yet, because a pair in it can be captured. You are White, and have one move to do so.",
    point: "E6",
    moral:
      "The five is broken, and the game goes on. After any other move it would have stood, and won.",
  },
  {
    title: "The overline",
    position: "9/9/2o3o2/9/1xxx1xx2/9/2o1o1o2/9/9 b 0 0",
    task: "You are Black. Fill the gap in your row, and see what happens.",
    point: "E5",
    moral: "Nothing: six or more in a row do not win, for either side. In Pente they do.",
  },
  {
    title: "The double-three",
    position: "9/1o5o1/4x4/4x4/2xx5/9/9/1o5o1/9 b 0 0",
    task: "Two open threes at once could not be stopped. You are Black. Try the point that would make both.",
    point: "E5",
    moral:
      "Black moves first, and so may not do that. A red cross marks such points. White may, and so may both in Pente.",
  },
];
