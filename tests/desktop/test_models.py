"""Rankers' models and embeddings."""

from PySide6.QtWidgets import QMessageBox

from ontolens.models.embeddings import KIND
from ontolens.models.shelf import Shelf
from ontolens.progress import UNWATCHED
from ontolens.settings import MODELS_FOLDER
from ontolens_desktop.views.embeddings import EmbeddingsDialog


def choose_ranker(user, name):
    user.page.ranker.setCurrentIndex(user.page.ranker.findData(name))


def test_a_ranker_is_prepared_when_it_is_chosen(user):
    user.search("gravel")
    choose_ranker(user, "lsa")
    user.wait(lambda: "Preparing the ranker" in user.words())
    user.settle()
    assert (user.space.search.result.ranker, user.titles()[0]) == ("lsa", "Boreas")


def test_a_download_is_tried_only_after_the_user_agrees(user):
    user.search("gravel")
    choose_ranker(user, "bert")
    user.settle()
    user.click("Download the model")
    (question,) = user.shown(QMessageBox)
    assert user.space.session.status.missing_model in question.text()
    user.click("Cancel", question)
    assert not user.space.problems.messages
    user.click("Download the model")
    user.click("Download", *user.shown(QMessageBox))
    (refusal,) = user.space.problems.messages  # tests have no network
    assert "not on this computer" in refusal
    assert user.button("Try again")


def test_the_model_is_offered_once_and_embeddings_can_be_turned_off(user, start):
    user.click("Set it up")
    (dialog,) = user.shown(EmbeddingsDialog)
    assert dialog.download.isVisible()
    dialog.enabled.click()
    user.click("Apply")
    assert dialog.state.text() == "It is off."
    assert not user.space.session.library.settings.embeddings
    dialog.enabled.click()
    user.click("Apply")
    user = start()
    user.open(None)
    assert user.space.session.status.missing_model
    assert user.space.embeddings.offer.isHidden()


def test_a_model_from_a_folder_embeds_without_holding_up_a_change(user, embedding_folder, sources, tmp_path):
    session, stages = user.space.session, []
    session.activity_changed.connect(lambda: session.progress and stages.append(session.progress))
    user.click("Set it up")
    (dialog,) = user.shown(EmbeddingsDialog)
    dialog.model.setText(str(embedding_folder))
    with Shelf(session.library.path / MODELS_FOLDER, KIND).locked(UNWATCHED):  # it can't finish
        dialog.apply.click()
        user.wait(lambda: session.is_catching_up)
        (sources[1] / "late.md").write_text("# Late\n\nThe viaduct collapsed.")
        user.wait(lambda: session.status.documents == 7)
        (tmp_path / "extra.txt").write_text("tin")
        user.drop([tmp_path / "extra.txt"], onto=user.page)
        user.wait(lambda: session.status.documents == 8)
    user.settle()
    assert any(each.stage == "Embedding documents" and each.total for each in stages)
    assert dialog.state.text() == "It is ready."
    user.click("Close")
    choose_ranker(user, "bert")
    user.search("bridge failure")
    assert user.titles()[0] == "Late"
