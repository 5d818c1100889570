from django.urls import path

from campaign.unbuilt import unbuilt

app_name = "d20"

urlpatterns = [path("settings/lists/", unbuilt, name="lists")]
