from django.urls import URLPattern, URLResolver, include, path

from tenday.views import campaigns, settings, table

handler400 = "tenday.errors.bad_request"
handler403 = "tenday.errors.forbidden"
handler404 = "tenday.errors.not_found"
handler500 = "tenday.errors.server_error"

one_campaign: list[URLPattern | URLResolver] = [
    path("", table.show, name="table"),
    path("", include("rolls.urls")),
    path("", include("characters.urls")),
    path("", include("campaign.urls")),
    path("", include("training.urls")),
    path("", include("characters.d20.urls")),
    path("", include("campaign.world_import.urls")),
    path("", include("tenday.rules.urls")),
    path("world/", include("training.world.urls")),
    path("checklist/hide/", table.hide_checklist, name="hide_checklist"),
    path("date/pass/", settings.advance_date, name="advance_date"),
    path("settings/", settings.overview, name="settings"),
    path("settings/edit/", settings.edit, name="edit_campaign"),
    path("settings/archive/", settings.archive, name="archive"),
]

urlpatterns = [
    path("c/<int:campaign_id>/", include(one_campaign)),
    path("", campaigns.home, name="home"),
    path("campaigns/", campaigns.list_campaigns, name="campaigns"),
    path("campaigns/new/", campaigns.new, name="new_campaign"),
    path("manifest.webmanifest", campaigns.manifest, name="manifest"),
    path("", include("campaign.accounts.urls")),
    path("", include("tenday.transfer.urls")),
]
