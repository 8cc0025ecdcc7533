"""The Caliban, the Zheng and the Empakaai, with the gear of their licences."""

from gear_kit import carrying, holds, refused


def test_wrecking_ball():
    holds(carrying("mf_caliban.wrecking_ball"), "A ram B rolled 15", {"B.prone": True}, B={"size": 3})
    refused(carrying("mf_caliban"), "A ram B", "too big", B={"size": 4})
