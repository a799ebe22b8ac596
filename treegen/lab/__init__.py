"""Playing and simulating games, for agents and experiments."""
