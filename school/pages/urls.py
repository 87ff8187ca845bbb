from django.urls import include, path

from school.pages import (
    account,
    archive,
    audit_log,
    cards,
    children,
    classes,
    set_up,
    staff,
    year_end,
)

one_class = [
    path("", classes.children, name="class"),
    path("edit/", classes.edit_class, name="edit-class"),
    path("code/", classes.change_code, name="change-code"),
    path("cards/", cards.class_cards, name="cards"),
    path("archive/", archive.archive_class, name="archive-class"),
    path("restore/", archive.restore_class, name="restore-class"),
]
one_child = [
    path("", children.edit_child, name="child"),
    path("pictures/", children.reset_pictures, name="reset-pictures"),
    path("card/", cards.child_card, name="child-card"),
    path("new-card/", children.replace_card, name="replace-card"),
    path("unlock/", children.lift_lock, name="unlock-child"),
    path("archive/", archive.archive_child, name="archive-child"),
    path("restore/", archive.restore_child, name="restore-child"),
]
one_of_staff = [
    path("", staff.edit_staff, name="edit-staff"),
    path("link/", staff.password_link, name="password-link"),
    path("unlock/", staff.lift_lock, name="unlock-staff"),
    path("archive/", archive.archive_staff, name="archive-staff"),
    path("restore/", archive.restore_staff, name="restore-staff"),
]

urlpatterns = [
    path("set-up/<str:code>/", set_up.set_up, name="set-up"),
    path("school/", set_up.checklist, name="checklist"),
    path("school/details/", set_up.details, name="details"),
    path("school/classes/", classes.class_list, name="classes"),
    path("school/classes/new/", classes.new_class, name="new-class"),
    path("school/classes/<int:pk>/", include(one_class)),
    path("school/children/<str:username>/", include(one_child)),
    path("school/staff/", staff.staff_list, name="staff"),
    path("school/staff/new/", staff.invite, name="invite"),
    path("school/staff/<int:pk>/", include(one_of_staff)),
    path("school/archive/", archive.archive_list, name="archive"),
    path("school/year-end/", year_end.year_end, name="year-end"),
    path("school/audit-log/", audit_log.audit_log, name="audit-log"),
    path("account/", account.account, name="account"),
    path("account/language/", account.choose_language, name="own-language"),
    path("account/tokens/", account.new_token, name="new-token"),
    path("account/tokens/<int:pk>/revoke/", account.revoke_token, name="revoke-token"),
]
