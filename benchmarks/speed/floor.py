"""A view that only checks a token and inserts one row, served as the site's own views are."""

from django.db import models
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

# Importing it sets Django up, which the imports below need.
from flipsum.asgi import application

# isort: split
import flipsum.urls
from school.codes import digest
from school.models import User

__all__ = ["application"]


class Row(models.Model):
    person = models.IntegerField()
    text = models.TextField()

    class Meta:
        app_label = "benchmarks"

    def __str__(self) -> str:
        return self.text


@csrf_exempt
def insert(request: HttpRequest) -> HttpResponse:
    token = request.headers["Authorization"].removeprefix("Token ")
    user = User.objects.get(api_tokens__digest=digest(token))
    row = Row(person=user.pk, text=request.body.decode())
    row.save()
    return JsonResponse({"id": row.pk})


flipsum.urls.urlpatterns.insert(0, path("floor/", insert))
