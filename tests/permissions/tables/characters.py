from tests.permissions.rows import DM, DM_SECRET, MEMBERS, OWNER, rows_of


def hero(cast):
    return (cast.hero,)


def npc(cast):
    return (cast.character("The Hooded Man", npc=True),)


def tracker(cast):
    return cast.hero, cast.hero.trackers.create(name="HP")


def effect(cast):
    return cast.hero, cast.hero.effects.create(name="Boots")


def skill(cast):
    return (cast.campaign.skills.first(),)


def core_level(cast):
    return (cast.campaign.core_levels.first(),)


rows = rows_of("characters")

ROWS = [
    *rows("list mine new dismiss_news", MEMBERS),
    *rows("new", DM, query=lambda cast: "?npc"),
    *rows("sheet timeline timeline_csv", MEMBERS, hero),
    *rows("sheet timeline timeline_csv edit notes gold", DM_SECRET, npc),
    *rows("edit notes discard status gold new_tracker new_effect", OWNER, hero),
    *rows("accept hand_over level", DM, hero),
    *rows("move grant", DM, hero, system="d10"),
    *rows("boost", OWNER, lambda cast: (cast.hero, 5), system="d10"),
    *rows("tracker step_tracker remove_tracker", OWNER, tracker),
    *rows("effect switch_effect remove_effect", OWNER, effect),
    *rows("award level_up skills new_skill", DM),
    *rows("skill retire_skill", DM, skill),
    *rows("move_party core_levels new_core_level", DM, system="d10"),
    *rows("core_level retire_core_level", DM, core_level, system="d10"),
]
