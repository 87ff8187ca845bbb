from django.urls import URLPattern, URLResolver, include, path

from dashboards.answers import views as answers
from dashboards.check_ups import views as check_ups
from dashboards.child import views as child
from dashboards.controls import views as controls
from dashboards.grids import views as grids
from dashboards.matches import views as matches
from dashboards.overview import actions
from dashboards.overview import views as overview
from dashboards.paper import views as paper
from dashboards.school_overview.views import school_overview
from dashboards.showing import views as showing
from dashboards.support import views as support

of_a_class = [
    path("", overview.overview, name="class"),
    path("facts/", grids.class_facts, name="class-facts"),
    path("skills/", grids.class_skills, name="class-skills"),
    path("check-ups/", check_ups.of_class, name="class-check-ups"),
    path("check-ups/open/", check_ups.open_for_class, name="class-open-check-up"),
    path("check-ups/close/", check_ups.close_for_class, name="class-close-check-up"),
    path("groups/", support.groups, name="class-groups"),
    path("groups/new/", support.new_group, name="class-new-group"),
    path("answers/", answers.of_class, name="class-answers"),
    path("controls/", controls.of_class, name="class-controls"),
    path("paper/", paper.class_menu, name="class-paper"),
    path("paper/<slug:kind>/", paper.of_class, name="class-sheets"),
]
of_a_student = [
    path("", child.overview, name="student"),
    path("facts/", grids.student_facts, name="student-facts"),
    path("matches/", matches.of_student, name="student-matches"),
    path("answers/", answers.of_student, name="student-answers"),
    path("findings/<str:subject>/", answers.of_finding, name="finding"),
    path("controls/", controls.of_student, name="student-controls"),
    path("paper/", paper.student_menu, name="student-paper"),
    path("paper/<slug:kind>/", paper.of_student, name="student-sheet"),
    path("check-up/", check_ups.open_for_student, name="student-check-up"),
    path("pin/", actions.pin, name="pin"),
    path("unpin/", actions.unpin, name="unpin"),
    path("practise/", actions.practise, name="practise"),
    path("dismiss/", actions.dismiss, name="dismiss"),
    path("undo-dismissal/", actions.undo_dismissal, name="undo-dismissal"),
]
of_a_group = [
    path("", support.group, name="group"),
    path("decide/", support.decide, name="group-decide"),
    path("script/", support.script, name="group-script"),
]
of_a_match = [
    path("review/", matches.review, name="match"),
    path("leave-out/", matches.leave_out, name="leave-out"),
    path("put-back/", matches.put_back, name="put-back"),
]

app_name = "dashboards"
urlpatterns: list[URLPattern | URLResolver] = [
    path("classes/", overview.classes, name="classes"),
    path("classes/<int:pk>/", include(of_a_class)),
    path("students/<str:username>/", include(of_a_student)),
    path("matches/<uuid:match_id>/", include(of_a_match)),
    path("groups/<int:pk>/", include(of_a_group)),
    path("game-fields/", controls.game_fields, name="game-fields"),
    path("cards-and-rules/", paper.cards, name="cards"),
    path("games/", showing.games, name="games"),
    path("games/<slug:game>/show/", showing.show, name="show-game"),
    path("games/<slug:game>/lesson-card/", showing.lesson_card, name="lesson-card"),
    path("growth/", school_overview, name="school-overview"),
    path("growth/windows/", check_ups.set_windows, name="school-windows"),
    path("", include("dashboards.sequences.urls")),
    path("", include("dashboards.exports.urls")),
    path("", include("dashboards.privacy.urls")),
    path("classes/<int:pk>/live/", include("dashboards.live.urls")),
]
