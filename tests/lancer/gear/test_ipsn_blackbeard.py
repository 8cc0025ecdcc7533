from gear_kit import carrying, holds, refused


def test_size_in_a_ram():
    for key in ("ms_synthetic_muscle_netting", "mf_caliban.wrecking_ball"):
        holds(carrying(key), "A ram B rolled 15", {"B.prone": True}, B={"size": 3})
    refused(carrying("mf_caliban"), "A ram B", "too big", B={"size": 4})
