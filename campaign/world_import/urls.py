from django.urls import path

from campaign.unbuilt import unbuilt

urlpatterns = [path("world/import/", unbuilt, name="import_world")]
