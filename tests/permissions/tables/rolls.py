from campaign.actions import acting
from rolls import calls, rolling
from rolls.planning import Attempt, Wish
from tests.permissions.rows import DM, DM_SECRET, MEMBERS, MISSING, OK, OWNER, SIGN_IN, rows_of

PRIVATE = (OK, OK, MISSING, MISSING, SIGN_IN)


def any_skill(cast):
    return cast.campaign.skills.filter(needs_specialty=False).first()


def roll(audience="everyone", by="player"):
    def make(cast):
        with acting(getattr(cast, by)) as action:
            attempt = Attempt.of(action.campaign, cast.hero, any_skill(cast))
            return (rolling.roll(action, attempt, Wish(audience=audience)),)

    return make


def part(audience="everyone"):
    def make(cast):
        with acting(cast.dm) as action:
            return (
                calls.call_each(
                    action, calls.Call([cast.hero], any_skill(cast), audience=audience)
                ).parts.get(),
            )

    return make


rows = rows_of("rolls")

ROWS = [
    *rows("catch_up log export free free_odds plain", MEMBERS),
    *rows("panel odds", OWNER, lambda cast: (cast.hero,), lambda cast: f"?skill={any_skill(cast).pk}"),
    *rows("entry", MEMBERS, roll()),
    *rows("entry result reroll", PRIVATE, roll("private")),
    *rows("entry result reroll", DM_SECRET, roll("blind", "dm")),
    *rows("result reroll", OWNER, roll()),
    *rows("answer answer_odds", OWNER, part()),
    *rows("answer answer_odds", PRIVATE, part("blind")),
    *rows("set_dc void mixed reveal critical demand reroll_tie leave_out", DM, roll()),
    *rows("call opposed grid", DM),
    *rows("passive", DM, system="d20"),
]
