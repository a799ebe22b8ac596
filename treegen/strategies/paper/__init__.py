"""The three agents of Pates and Quinn (2022). docs/comparison.md reruns their experiments."""
