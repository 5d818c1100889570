from django.urls import include, path

from characters.d10 import views as d10
from characters.views import effects, history, numbers, party, sheets, skills, trackers

app_name = "characters"

one_character = [
    path("", sheets.show, name="sheet"),
    path("edit/", sheets.edit, name="edit"),
    path("notes/", sheets.notes, name="notes"),
    path("accept/", sheets.accept, name="accept"),
    path("discard/", sheets.discard, name="discard"),
    path("status/", sheets.status, name="status"),
    path("hand-over/", sheets.hand_over, name="hand_over"),
    path("gold/", numbers.gold, name="gold"),
    path("level/", numbers.level, name="level"),
    path("move/", numbers.move, name="move"),
    path("grant/", d10.grant, name="grant"),
    path("core-level/<int:level>/", d10.boost, name="boost"),
    path("timeline/", history.timeline, name="timeline"),
    path("timeline.csv", history.timeline_csv, name="timeline_csv"),
    path("trackers/new/", trackers.edit, name="new_tracker"),
    path("trackers/<int:tracker_id>/", trackers.edit, name="tracker"),
    path("trackers/<int:tracker_id>/step/", trackers.step, name="step_tracker"),
    path("trackers/<int:tracker_id>/remove/", trackers.remove, name="remove_tracker"),
    path("effects/new/", effects.edit, name="new_effect"),
    path("effects/<int:effect_id>/", effects.edit, name="effect"),
    path("effects/<int:effect_id>/switch/", effects.switch, name="switch_effect"),
    path("effects/<int:effect_id>/remove/", effects.remove, name="remove_effect"),
]

urlpatterns = [
    path("characters/<int:character_id>/", include(one_character)),
    path("characters/", sheets.list_characters, name="list"),
    path("characters/new/", sheets.new, name="new"),
    path("sheet/", sheets.mine, name="mine"),
    path("news/read/", sheets.dismiss_news, name="dismiss_news"),
    path("party/gold/", party.award, name="award"),
    path("party/level/", party.level_up, name="level_up"),
    path("party/move/", party.move, name="move_party"),
    path("skills/", skills.list_skills, name="skills"),
    path("skills/new/", skills.edit, name="new_skill"),
    path("skills/<int:skill_id>/", skills.edit, name="skill"),
    path("skills/<int:skill_id>/retire/", skills.retire, name="retire_skill"),
    path("core-levels/", d10.list_core_levels, name="core_levels"),
    path("core-levels/new/", d10.edit_core_level, name="new_core_level"),
    path("core-levels/<int:core_id>/", d10.edit_core_level, name="core_level"),
    path("core-levels/<int:core_id>/retire/", d10.retire_core_level, name="retire_core_level"),
]
