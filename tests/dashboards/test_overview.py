from analytics.services import analyse_now
from tests.analytics.playing import KNOWN, MISSES, answer


def test_a_teacher_of_one_class_lands_on_its_findings(client, teacher, child):
    answer(child, *KNOWN, *MISSES)
    analyse_now()
    client.force_login(teacher)
    page = client.get("/", follow=True).text
    assert "often misses 7+5" in page
    assert "said 11 for 7+5" in page
