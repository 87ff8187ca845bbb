from django.urls import path

from dashboards.sequences import api, assigning, progress, views

urlpatterns = [
    path("sequences/", views.sequences, name="sequences"),
    path("sequences/new/", views.new_sequence, name="new-sequence"),
    path("sequences/<int:pk>/", views.sequence, name="sequence"),
    path("sequences/<int:pk>/rename/", views.rename_sequence, name="rename-sequence"),
    path("sequences/<int:pk>/copy/", views.copy_sequence, name="copy-sequence"),
    path("sequences/<int:pk>/archive/", views.archive_sequence, name="archive-sequence"),
    path("sequences/<int:pk>/move/", views.move_sequence, name="move-sequence"),
    path("sequences/<int:pk>/steps/", views.add_step, name="add-step"),
    path("sequences/<int:pk>/progress/", progress.progress, name="progress"),
    path(
        "sequences/<int:pk>/progress/<int:class_pk>/",
        progress.class_progress,
        name="class-progress",
    ),
    path("steps/fields/", views.step_fields, name="step-fields"),
    path("steps/<int:pk>/", views.change_step, name="step"),
    path("steps/<int:pk>/move/", views.move_step, name="move-step"),
    path("steps/<int:pk>/remove/", views.remove_step, name="remove-step"),
    path("steps/<int:pk>/try/", views.try_step, name="try-step"),
    path("assignments/", assigning.assignments, name="assignments"),
    path("assignments/new/", assigning.assign, name="assign"),
    path("assignments/<int:pk>/", assigning.change_assignment, name="assignment"),
    path("assignments/<int:pk>/remove/", assigning.unassign, name="unassign"),
    path("classes/<int:pk>/sequences/", progress.class_sequences, name="class-sequences"),
]

api_urlpatterns = [
    path("sequences/", api.SequencesApi.as_view(), name="sequences"),
    path("sequences/<int:pk>/", api.SequenceApi.as_view(), name="sequence"),
    path("sequences/<int:pk>/copy/", api.CopyApi.as_view(), name="copy-sequence"),
    path("sequences/<int:pk>/steps/", api.StepsApi.as_view(), name="steps"),
    path("sequences/<int:pk>/progress/", api.ProgressApi.as_view(), name="progress"),
    path("steps/<int:pk>/", api.StepApi.as_view(), name="step"),
    path("assignments/", api.AssignmentsApi.as_view(), name="assignments"),
    path("assignments/<int:pk>/", api.AssignmentApi.as_view(), name="assignment"),
]
