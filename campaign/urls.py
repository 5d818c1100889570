from django.urls import path

from campaign import views
from campaign.members import views as members

app_name = "campaign"

urlpatterns = [
    path("stream/", views.stream, name="stream"),
    path("places/", views.places, name="places"),
    path("people/", members.people, name="members"),
    path("people/leave/", members.leave, name="leave"),
    path("people/<int:member_id>/role/", members.set_role, name="set_role"),
    path("people/<int:member_id>/remove/", members.remove, name="remove_member"),
    path("people/invite/", members.invite, name="invite"),
    path("people/invite/life/", members.invite_life, name="invite_life"),
    path("people/invite/replace/", members.replace_invite, name="replace_invite"),
    path("people/invite/revoke/", members.revoke_invite, name="revoke_invite"),
]
