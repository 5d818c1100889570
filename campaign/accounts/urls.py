from django.contrib.auth.views import LogoutView
from django.urls import path

from campaign.unbuilt import unbuilt

urlpatterns = [
    path("accounts/login/", unbuilt, name="login"),
    path("accounts/logout/", LogoutView.as_view(next_page="login"), name="logout"),
    path("accounts/", unbuilt, name="account"),
    path("host/", unbuilt, name="host"),
]
