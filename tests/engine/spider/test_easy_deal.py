from random import Random

import pytest

from engine.spider import RULES
from engine.spider.easy_deal import easy_deal


@pytest.mark.parametrize("suits", [2, 4])
def test_a_few_tries_give_a_whole_deal_with_its_suits_mixed(suits):
    setups = [setup for seed in range(10) if (setup := easy_deal(Random(seed), suits))]
    assert len(setups) >= 2
    for setup in setups:
        assert RULES.start(setup).suits == suits
        assert len({card[1] for card in setup["stock"]}) == suits
