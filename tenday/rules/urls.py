from django.urls import path

from campaign.unbuilt import unbuilt

urlpatterns = [
    path("rules/", unbuilt, name="rules"),
    path("settings/rules/", unbuilt, name="house_rules"),
]
