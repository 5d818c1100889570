from django.urls import path

from campaign.world_import import views

urlpatterns = [path("world/import/", views.import_world, name="import_world")]
