"""What people see at a table that may be an old state of their match."""

from kortnet.engine.news import PassedOver
from kortnet.wire.messages import LaterTerm
from support.tabletop import Tabletop


def test_going_on_from_an_old_state_is_asked_about_and_told_also_to_the_absent():
    top, (ada, bo, cy) = Tabletop.playing("vandatta", 3)
    top.make_standbys([bo, cy])
    bo.vanish()
    cy.vanish()
    cy = top.join("Cy", later=LaterTerm(2, "Bo"))
    presenter = ada.presenter()
    assert presenter.screen().prompt.text.startswith("The match went on at Bo's laptop")
    [offer] = [one for one in presenter.screen().offers if one.id == "continue"]
    presenter.choose(offer.action)
    assert ada.table.paused
    presenter.choose(presenter.screen().question.offers[-1].action)
    assert (ada.table.paused, ada.table.term) == (False, 3)
    for guest in (ada, cy, top.join("Bo")):
        assert guest.named("passed_over") == [PassedOver("Bo")]
