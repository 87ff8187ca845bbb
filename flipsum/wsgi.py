import os

import django

from flipsum.serving.request_limits import BoundedHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "flipsum.settings")
django.setup(set_prefix=False)

application = BoundedHandler()
