"""The kernels of Q-learning and MCTS, and of the published agents."""
