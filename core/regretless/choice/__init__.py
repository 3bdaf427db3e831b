"""Whom to ask what, and how likely each outcome is.

1. `beliefs` fits a model of tastes to the answers.
2. `forecast` draws full profiles that respect them. Each names the claims that would need proof.
3. `worth` weighs the claims, and prices each preference by how far it would lower their regrets.
4. `candidates` gives each voter their best pair and up to three lists: an option that matters, with
   the highest of those not yet compared with it. No question holds two that are already ordered.
5. `reach` proves when nobody allowed can change the regret. Only then is nobody asked.
"""
