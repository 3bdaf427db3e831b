"""Pairwise maximum regret (Lu and Boutilier, IJCAI 2011).

PMR(a, w) is the most that w can finish ahead of a, over all ways to complete the voters' orders.
"""
