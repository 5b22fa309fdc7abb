"""What the site is made of, wherever it runs."""

INSTALLED_APPS = ["benchmark_site", "django.contrib.contenttypes", "django.contrib.staticfiles"]
ROOT_URLCONF = "benchmark_site.urls"
