from django.urls import include, path

from tenday.transfer import views

one_campaign = [
    path("export/", views.export_campaign, name="export_campaign"),
    path("delete/", views.delete_campaign, name="delete_campaign"),
    path("characters/hand-over/", views.hand_over_characters, name="hand_over_characters"),
    path("characters/import/", views.import_character, name="import_character"),
    path("characters/<int:character_id>/export/", views.export_character, name="export_character"),
    path("characters/<int:character_id>/imported/", views.imported_character, name="imported_character"),
]

urlpatterns = [
    path("campaigns/import/", views.import_campaign, name="import_campaign"),
    path("c/<int:campaign_id>/", include(one_campaign)),
]
