from django.urls import path

from training.world import editing, pages

app_name = "world"

urlpatterns = [
    path("", pages.settlements, name="list"),
    path("new/", editing.edit_settlement, name="new_settlement"),
    path("<int:settlement_id>/", pages.settlement, name="settlement"),
    path("<int:settlement_id>/edit/", editing.edit_settlement, name="edit_settlement"),
    path("<int:settlement_id>/suggest/", editing.suggest, name="suggest"),
    path("<int:settlement_id>/trainers/new/", editing.new_trainer, name="new_resident"),
    path("visibility/", editing.visibility, name="visibility"),
    path("trainers/", pages.trainers, name="trainers"),
    path("trainers/new/", editing.new_trainer, name="new_trainer"),
    path("trainers/<int:trainer_id>/", editing.edit_trainer, name="trainer"),
    path("coverage/", pages.coverage, name="coverage"),
]
