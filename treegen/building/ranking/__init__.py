"""Ranking openers by their least totals, here or on a cluster."""
