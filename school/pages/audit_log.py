from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from school.access import for_administrators, signed_in
from school.models import AuditEntry, Role

# A key that is not here is shown as it is.
WORDS = {
    **dict(Role.choices),
    "students": _("children"),
    "children": _("children"),
    "teachers": _("teachers"),
    "classes": _("classes"),
    "changed": _("changed"),
    "lists": _("from lists"),
    "moved": _("moved"),
    "archived": _("archived"),
    "people": _("people"),
    "moved_up": _("moved up"),
    "left": _("left"),
    "leaver": _("a leaver, at the end of the retention period"),
    "one-child": _("everything about one child"),
    "kept_longer": _("leavers kept for another period"),
    "months": _("months"),
    "for-ever": _("kept until erased by hand"),
}


@for_administrators
def audit_log(request: HttpRequest) -> HttpResponse:
    entries = signed_in(request).school.audit_entries.select_related("by", "person", "school_class")
    page = Paginator(entries, 100).get_page(request.GET.get("page"))
    context = {"page": page, "rows": [(entry, _details(entry)) for entry in page]}
    return render(request, "school/audit_log.html", context)


def _details(entry: AuditEntry) -> list[str]:
    def word(key: str) -> str:
        return str(WORDS.get(key, key.replace("_", " ")))

    counts = [f"{word(key)}: {number}" for key, number in entry.counts.items()]
    return [word(entry.kind), *counts] if entry.kind else counts
