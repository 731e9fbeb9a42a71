from django.urls import path

from games.numbered import views

urlpatterns = [
    path("<kind:kind>/numbers/", views.index, name="numbers"),
    path("<kind:kind>/<int:number>/", views.deal, name="numbered"),
]
