"""What must hold for every page and download of the app."""

import re
from html import unescape
from urllib.parse import urljoin

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.http import urlencode

from tests.tasks_app.insights.helpers import naming, seal

pytestmark = pytest.mark.django_db

OPEN = ["/analysis/practice/lamp/", "/models/", "/tables/practice/", "/tables/practice/table.csv"]
OF_ENTRIES = [
    "/compare/practice/",
    "/compare/practice/lamp/",
    "/compare/practice/lamp/export.json",
    "/analysis/practice/lamp/",
    "/tables/practice/",
    "/tables/practice/table.md",
]


def whole_task(*entries):
    return [
        *(page + naming(*entries) for page in OF_ENTRIES),
        f"/models/?{urlencode({'name': entries[0].model})}",
    ]


def per_level(*entries):
    return [
        f"/compare/practice/lamp/export.csv{naming(*entries)}",
        f"/analysis/practice/lamp/failures/{naming(entries[0], kind='invalid_output.no_answer_found')}",
    ]


def test_a_private_entry_is_seen_by_its_owner_alone(client, enter, user, other_user):
    entries = enter("+++++?????", model="Secret", visibility="private"), enter("++????????")
    addresses = whole_task(*entries) + per_level(*entries)

    for visitor in (None, other_user):
        if visitor:
            client.force_login(visitor)
        assert {client.get(address).status_code for address in addresses} == {404}
        assert not any("Secret" in client.get(address).text for address in OPEN)
    client.force_login(user)
    assert all("Secret" in client.get(address).text for address in addresses)


def test_a_sealed_edition_shows_no_level_even_to_the_owner(client, practice, enter, user):
    entries = enter("+++++?????"), enter("++????????"), enter("+?")
    seal(practice)
    client.force_login(user)

    for address in whole_task(*entries) + OPEN:
        response = client.get(address)
        assert response.status_code == 200
        assert not re.search("lamp-p0|/results/|/failures/|#levels|Rods|rods=", response.text), address
    assert {client.get(address).status_code for address in per_level(*entries)} == {404}


def test_a_sealed_comparison_depends_on_the_totals_alone(client, practice, enter):
    rival, probes = enter("+++++?????"), [enter("+?????????"), enter("?????????+"), enter("+")]
    seal(practice)

    hit, miss, partial = (
        client.get(f"/compare/practice/lamp/export.json{naming(rival, probe)}").json() for probe in probes
    )

    assert hit["pairs"] == miss["pairs"]
    assert hit["pairs"][0]["gap"]["difference"] == 0.4
    assert (partial["pairs"][0]["gap"], partial["entries"][0]["passed"]) == (None, 5)


def test_names_stay_text_and_every_link_leads_somewhere(client, enter):
    entries = enter("+++???????", model='<i>"x"</i> & ../y'), enter("+?+?")
    links = set()

    for address in whole_task(*entries) + per_level(*entries) + OPEN:
        response = client.get(address)
        if response["Content-Type"].startswith("text/html"):
            main = response.text.partition("<main")[2].partition("</main>")[0]
            assert "<i>" not in response.text
            links |= {urljoin(address, unescape(link)) for link in re.findall('href="([^"#]+)', main)}

    local = [link for link in links if link.startswith("/")]
    assert len(local) > 30
    assert [link for link in local if client.get(link).status_code != 200] == []


def test_queries_do_not_grow_with_the_entries(client, enter, user, django_user_model):
    client.force_login(user)
    entries, counts = [enter("+++++?????", visibility="private")], []

    for batch in (1, 3):
        for _ in range(batch):
            owner = django_user_model.objects.create(username=f"user-{len(entries)}")
            entries.append(enter("++????????", owner=owner))
        with CaptureQueriesContext(connection) as queries:
            for address in [
                *whole_task(*entries),
                *per_level(*entries),
                *OPEN,
                entries[0].get_absolute_url(),
            ]:
                client.get(address)
        counts.append(sum("accounts_usage" not in each["sql"] for each in queries))  # those go by the clock

    assert counts[1] <= counts[0]
