from django.urls import path

from campaign.accounts import entrance, host_views, views
from campaign.members import joining

urlpatterns = [
    path("accounts/login/", entrance.SignIn.as_view(), name="login"),
    path("accounts/logout/", entrance.sign_out, name="logout"),
    path("accounts/new/", entrance.sign_up, name="sign_up"),
    path("accounts/setup/<str:token>/", entrance.set_up_host, name="setup"),
    path("accounts/reset/<str:token>/", entrance.reset_password, name="reset"),
    path("join/<str:token>/", joining.join, name="join"),
    path("accounts/", views.account, name="account"),
    path("accounts/password/", views.change_password, name="change_password"),
    path("accounts/delete/", views.delete_account, name="delete_account"),
    path("host/", host_views.overview, name="host"),
    path("host/policy/", host_views.edit_policy, name="server_policy"),
    path("host/accounts/<int:user_id>/reset-link/", host_views.reset_link, name="reset_link"),
    path("host/accounts/<int:user_id>/host/", host_views.set_host, name="set_host"),
    path("host/accounts/<int:user_id>/campaigns/", host_views.set_founder, name="set_founder"),
]
