from django.urls import include, path

from training.views import days, pages, rates, requests, terms

app_name = "training"

one_character = [
    path("training/<int:skill_id>/", pages.skill, name="skill"),
    path("training/<int:skill_id>/ask/", requests.ask, name="ask_anyone"),
    path("training/<int:skill_id>/ask/<int:trainer_id>/", requests.ask, name="ask"),
    path("training/<int:skill_id>/enter/", terms.enter, name="enter"),
    path("days/credit/", days.credit, name="credit"),
    path("days/<int:bank_id>/spend/", requests.spend, name="spend"),
]

one_training = [
    path("withdraw/", requests.withdraw, name="withdraw"),
    path("move-up/", requests.move_up, name="move_up"),
    path("approve/", terms.approve, name="approve"),
    path("approve/preview/", terms.approve_preview, name="approve_preview"),
    path("decline/", terms.decline, name="decline"),
    path("cancel/", terms.cancel, name="cancel"),
    path("transfer/", terms.transfer, name="transfer"),
    path("quest/", terms.quest, name="quest"),
]

urlpatterns = [
    path("training/", pages.overview, name="overview"),
    path("training/<int:training_id>/", include(one_training)),
    path("training/trainers/<int:skill_id>/<int:tier>/", terms.trainer_options, name="trainer_options"),
    path("characters/<int:character_id>/", include(one_character)),
    path("days/pass/", days.pass_days, name="pass_days"),
    path("days/preview/", days.pass_preview, name="pass_preview"),
    path("days/<int:event_id>/", days.summary, name="summary"),
    path("undo/", days.history, name="history"),
    path("undo/<int:event_id>/", days.undo, name="undo"),
    path("settings/training/", rates.table, name="prices"),
    path("settings/training/tier-<int:tier>/", rates.edit, name="rate"),
    path("settings/training/reset/", rates.reset, name="reset_rates"),
]
