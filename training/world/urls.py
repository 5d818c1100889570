from django.urls import path

from campaign.unbuilt import unbuilt

app_name = "world"

urlpatterns = [
    path("", unbuilt, name="list"),
    path("new/", unbuilt, name="new_settlement"),
    path("<int:settlement_id>/", unbuilt, name="settlement"),
]
