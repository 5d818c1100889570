from django.urls import path

from campaign.unbuilt import unbuilt

app_name = "training"

urlpatterns = [
    path("training/", unbuilt, name="overview"),
    path("characters/<int:character_id>/training/<int:skill_id>/", unbuilt, name="skill"),
    path("settings/training/", unbuilt, name="prices"),
]
