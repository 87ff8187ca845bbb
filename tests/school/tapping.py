from django.urls import reverse


def names_url(school_class):
    return reverse("school:names", args=[school_class.code])


def pictures_url(school_class, child):
    return reverse("school:pictures", args=[school_class.code, child.pk])


def tap_pictures(client, school_class, child, pictures=None, **options):
    tapped = [picture.value for picture in pictures or child.pictures]
    return client.post(pictures_url(school_class, child), {"pictures": tapped}, **options)


def tap_wrongly(client, school_class, child, times):
    for _ in range(times):
        tap_pictures(client, school_class, child, child.pictures[::-1])
