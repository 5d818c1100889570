from django.urls import path

from campaign import views
from campaign.unbuilt import unbuilt

app_name = "campaign"

urlpatterns = [
    path("stream/", views.stream, name="stream"),
    path("places/", views.places, name="places"),
    path("people/", unbuilt, name="members"),
]
