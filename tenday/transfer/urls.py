from django.urls import path

from campaign.unbuilt import unbuilt

urlpatterns = [
    path("campaigns/import/", unbuilt, name="import_campaign"),
    path("c/<int:campaign_id>/export/", unbuilt, name="export_campaign"),
    path("c/<int:campaign_id>/delete/", unbuilt, name="delete_campaign"),
    path("c/<int:campaign_id>/characters/import/", unbuilt, name="import_character"),
    path("c/<int:campaign_id>/characters/<int:character_id>/export/", unbuilt, name="export_character"),
]
