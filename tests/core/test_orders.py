"""Orders against the weak orders that fit their statements, all listed."""

from itertools import pairwise, product
from random import Random

import numpy as np
import pytest

from regretless.orders import Order, OrderConflict, matrices_of

SIZE = 5
DEPTHS = np.array(list(product(range(SIZE), repeat=SIZE)))


def fitting(depths, tiers, over, under):
    keep = np.ones(len(depths), bool)
    for tier in tiers:
        keep &= (depths[:, tier] == depths[:, tier[:1]]).all(axis=1)
    for uppers, lowers in pairwise([under, *tiers, over]):
        for upper, lower in product(uppers, lowers):
            keep &= depths[:, upper] < depths[:, lower]
    return depths[keep]


def orders_with_their_completions(seed):
    random, order, depths = Random(seed), Order.empty(SIZE), DEPTHS
    for _ in range(6):
        first, *others = random.sample(range(SIZE), random.randint(2, SIZE))
        tiers, over, under = [[first]], [], []
        for option in others:
            tiers.append([])
            random.choice([tiers[-1], tiers[-1], tiers[0], over, under]).append(option)
        tiers = [tier for tier in tiers if tier]
        if len(left := fitting(depths, tiers, over, under)):
            order, depths = order.with_ranking(tiers, over=over, under=under), left
            yield order, depths
        else:
            with pytest.raises(OrderConflict):
                order.with_ranking(tiers, over=over, under=under)


@pytest.mark.parametrize("seed", range(60))
def test_an_order_knows_just_what_holds_in_every_completion(seed):
    for order, depths in orders_with_their_completions(seed):
        above = (depths[:, :, None] < depths[:, None]).all(axis=0)
        tied = (depths[:, :, None] == depths[:, None]).all(axis=0)
        assert (order.above == above).all()
        assert (order.tied == tied).all()
        assert [order.wins(option) for option in range(SIZE)] == above.sum(axis=1).tolist()

        left = list(range(SIZE))
        for tier in order.top():
            assert tier == [x for x in left if (above | tied)[x, left].all()]
            left = [x for x in left if x not in tier]
        assert not any((above | tied)[x, left].all() for x in left)

        left = [x for x in range(SIZE) if not tied[x, :x].any()]
        for layer in order.layers():
            assert layer == [x for x in left if not above[left, x].any()]
            left = [x for x in left if x not in layer]
        assert not left


@pytest.mark.parametrize("size", [2, 8, 9, 64, 100])
def test_rows_and_matrices_agree_at_any_size(size):
    order = Order.empty(size).with_ranking([[x] for x in reversed(range(size))])
    assert (matrices_of([order, order], size) == np.tri(size, dtype=bool)).all()
    assert Order.of(order.at_least) == order
    assert order.among([size - 1, 0]).above.tolist() == [[False, True], [False, False]]
