"""Trains a small image classifier. Run it in a job: python train.py"""
import argparse

import torch

parser = argparse.ArgumentParser()
parser.add_argument("--epochs", type=int, default=5)
parser.add_argument("--batch-size", type=int, default=256)
parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
args, _ = parser.parse_known_args()


def train(model, batches):
    optimiser = torch.optim.SGD(model.parameters(), lr=0.01)
    for epoch in range(args.epochs):
        for images, labels in batches:
            loss = torch.nn.functional.cross_entropy(model(images.to(args.device)), labels.to(args.device))
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
        print(f"Epoch {epoch + 1}  loss={loss:.4f}")


print("Using device:", args.device)
model = torch.nn.Linear(3072, 10).to(args.device)
# A whole batch is held in memory at once, so a larger one needs more of it.
train(model, [(torch.randn(args.batch_size, 3072), torch.randint(10, (args.batch_size,)))] * 20)
torch.save(model.state_dict(), "model.pt")
print("Saved model.pt")
