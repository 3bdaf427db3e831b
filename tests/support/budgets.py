"""Budget votes to count, and two other counts of them: a plain one, and pabutools'."""

import random
from fractions import Fraction

from regretless import Budget


def town(seed, voters, projects, total, marks=5):
    """Prices and ballots. Voters live in districts, and favour their own district's projects."""
    rng = random.Random(seed)
    prices = {f"P{n}": rng.randint(total // 200 + 1, total // 10 + 2) for n in range(projects)}
    appeal = [rng.lognormvariate(0, 0.7) for _ in prices]
    tastes = [[x * (8 if n % 6 == home else 1) for n, x in enumerate(appeal)] for home in range(6)]
    ballots = [
        set(rng.choices(list(prices), rng.choice(tastes), k=rng.randint(1, 2 * marks - 1)))
        for _ in range(voters)
    ]
    return prices, ballots


def ours(prices, total, ballots, rule="equal-shares", weights=None):
    budget = Budget(prices, total, rule=rule)
    for voter, ballot in enumerate(ballots):
        budget.add_voter(str(voter), weights[voter] if weights else 1)
        budget.approve(str(voter), ballot)
    return budget


def plain(prices, total, ballots, rule="equal-shares"):
    """The definition, word for word: one voter and one raise at a time."""
    fans = {x: [n for n, ballot in enumerate(ballots) if x in ballot] for x in prices}
    order = sorted((x for x in prices if fans[x]), key=lambda x: (-len(fans[x]), prices[x]))

    def highest_payment(project, money):
        due, payers = Fraction(prices[project]), len(fans[project])
        for held in sorted(money[n] for n in fans[project]):
            if held * payers >= due:
                return due / payers
            due, payers = due - held, payers - 1
        return None

    def bought(share):
        money, funded = [share] * len(ballots), []
        while offers := {
            x: payment for x in order if x not in funded and (payment := highest_payment(x, money))
        }:
            funded.append(best := min(offers, key=lambda x: offers[x] / prices[x]))
            for n in fans[best]:
                money[n] -= min(money[n], offers[best])
        return funded

    funded, share = [], Fraction(total) / len(ballots)
    while rule == "equal-shares" and len(funded) < len(order):
        if sum(map(prices.get, following := bought(share))) > total:
            break
        funded, share = following, share + 1
    for project in order:
        if project not in funded and sum(map(prices.get, [*funded, project])) <= total:
            funded.append(project)
    return set(funded)


def by_pabutools(prices, total, ballots, stops_sooner=False):
    """Its own raising stops once nothing more fits, which is not our rule."""
    from pabutools import election, rules, tiebreaking

    class Unending(election.Instance):
        def is_exhaustive(self, projects, available_projects=None):
            return len(projects) == len(available_projects)

    projects = {name: election.Project(name, price) for name, price in prices.items()}
    instance = (election.Instance if stops_sooner else Unending)(
        projects.values(), budget_limit=total
    )
    cast = [election.ApprovalBallot(map(projects.get, ballot)) for ballot in ballots]
    profile = election.ApprovalProfile(cast, instance=instance).as_multiprofile()
    support = {x: profile.approval_score(x) for x in projects.values()}
    places = {x: (-support[x], x.cost, n) for n, x in enumerate(projects.values())}
    terms = {
        "sat_class": election.Cost_Sat,
        "tie_breaking": tiebreaking.TieBreakingRule(lambda _, __, project: places[project]),
    }
    bought = rules.method_of_equal_shares(instance, profile, voter_budget_increment=1, **terms)
    funded = rules.greedy_utilitarian_welfare(
        instance, profile, initial_budget_allocation=bought, is_sat_additive=False, **terms
    )
    return {project.name for project in funded if support[project]}
