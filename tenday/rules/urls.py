from django.urls import path

from tenday.rules import views

urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("settings/rules/", views.house_rules, name="house_rules"),
]
