from django.urls import path

from characters.d20 import list_views, views

app_name = "d20"

urlpatterns = [
    path("characters/<int:character_id>/ranks/", views.spend, name="spend"),
    path("characters/<int:character_id>/ranks/preview/", views.preview, name="preview"),
    path("characters/<int:character_id>/talents/", views.talents, name="talents"),
    path("characters/<int:character_id>/respec/", views.respec, name="respec"),
    path("settings/lists/", list_views.show, name="lists"),
]

for kind in list_views.KINDS:
    noun, given = kind.noun, {"kind": kind}
    urlpatterns += [
        path(f"settings/lists/{noun}/new/", list_views.edit, given, f"new_{noun}"),
        path(f"settings/lists/{noun}/<int:item_id>/", list_views.edit, given, noun),
        path(f"settings/lists/{noun}/<int:item_id>/retire/", list_views.retire, given, f"retire_{noun}"),
    ]
