"""A small PyTorch network learns 9x9 from Ninuki's self-play, and then meets `classic`."""

import argparse
from collections import deque

import ninuki
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

RULES = "ninuki,size=9"
CHANNELS = 32
BATCH = 128


def convolution(inputs: int, width: int = 3) -> nn.Module:
    return nn.Sequential(nn.Conv2d(inputs, CHANNELS, width, padding="same"), nn.ReLU())


class Net(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = convolution(5, width=5)
        self.blocks = nn.ModuleList(convolution(CHANNELS) for _ in range(3))
        self.policy = nn.Conv2d(CHANNELS, 1, 1)
        self.value = nn.Sequential(nn.Linear(CHANNELS, 32), nn.ReLU(), nn.Linear(32, 1), nn.Tanh())

    def forward(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        features = self.stem(observations.float().contiguous(memory_format=torch.channels_last))
        for block in self.blocks:
            features = features + block(features)
        return self.policy(features).flatten(1), self.value(features.amax((2, 3))).squeeze(1)

    # The search calls this on threads of its own, so gradients must be turned off here.
    @torch.no_grad()
    def evaluate(self, observations: NDArray[np.int8]) -> tuple[Tensor, Tensor]:
        return self.forward(torch.from_numpy(observations))


def turned(boards: Tensor, symmetry: int) -> Tensor:
    return (boards.flip(-1) if symmetry >= 4 else boards).rot90(symmetry, (-2, -1))


def learn(net: Net, optimizer: torch.optim.Optimizer, window: list[ninuki.Samples]) -> float:
    """Draws eight samples for each new position, and returns the mean policy loss."""
    rounds = [samples.dense() for samples in window]
    data = {key: torch.from_numpy(np.concatenate([r[key] for r in rounds])) for key in rounds[0]}
    losses = []
    for step in range(8 * len(window[-1]) // BATCH):
        rows = torch.randint(len(data["value"]), (BATCH,))
        policy = turned(data["policy"][rows].view(-1, 9, 9), step % 8).flatten(1)
        logits, values = net(turned(data["observations"][rows], step % 8))
        policy_loss = functional.cross_entropy(logits, policy)
        optimizer.zero_grad()
        torch.autograd.backward(policy_loss + functional.mse_loss(values, data["value"][rows]))
        optimizer.step()
        losses.append(policy_loss.item())
    return float(np.mean(losses))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=40, help="of 64 games each")
    parser.add_argument("--pairs", type=int, default=50, help="for the match")
    arguments = parser.parse_args()
    torch.manual_seed(1)
    torch.set_num_threads(1)
    net = Net()
    optimizer = torch.optim.AdamW(net.parameters(), lr=2e-3)

    self_play = ninuki.SelfPlay(ninuki.Network(net.evaluate, RULES, batch=32))
    window: deque[ninuki.Samples] = deque(maxlen=10)
    for number in range(1, arguments.rounds + 1):
        window.append(self_play.games(64))
        loss = learn(net, optimizer, list(window))
        print(f"Round {number}: {len(window[-1])} positions, policy loss {loss:.2f}", flush=True)

    player = ninuki.Network(net.evaluate, RULES, batch=4)
    result = ninuki.match(player, "classic", pairs=arguments.pairs, visits=200)
    print(
        "Against classic: {score:.0%} of {games} games, "
        "{elo:+.0f} Elo ({elo_low:+.0f} to {elo_high:+.0f})".format(**result)
    )


if __name__ == "__main__":
    main()
