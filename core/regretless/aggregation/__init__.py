"""Distances, consensus rankings, predictions and camps for a fixed set of ballots.

The distances and their medians follow Viappiani, IJCAI 2015.
"""

from regretless.aggregation.camps import Camp, Clustering, cluster, find_camps
from regretless.aggregation.consensus import Median, distances, median, scores
from regretless.aggregation.metrics import Positional
from regretless.aggregation.prediction import predict_places
from regretless.aggregation.rankings import Rankings

__all__ = [
    "Camp",
    "Clustering",
    "Median",
    "Positional",
    "Rankings",
    "cluster",
    "distances",
    "find_camps",
    "median",
    "predict_places",
    "scores",
]
