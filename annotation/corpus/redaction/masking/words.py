"""User names that are also everyday words of English or of programs."""

import re

_WORDS = frozenset(
    """
    about access account action active add admin after agent all alpha and any api app apple april arch are
    args array art async audit august auth author auto back bad bar base bash batch bear before best beta
    big bill bin bit black block blue body book bool bot box branch brown buffer bug build but byte cache
    call can cap case cat chain chance change char chart chase check chip class clean clear cli client clone
    close cloud code commit common config console const context copy core count create cursor daemon dash
    data date dawn day debug deep default delete delta demo deploy dev diff dir doc docker docs done dot drew
    drop echo edge edit else email empty end entry env error event exit export fail false fast field file
    filter final find first fix flag flash float flow foo for fork form format fox frame frank free from
    full func get ghost git github gitlab global good grace grant graph gray green grey group guest guy has
    hash head hello help here home hook hope host http hunter import index info init input int issue item
    jack java job join json june just key king kit label lambda lane last lead left let lib light like line
    link lint linux list load local lock log login long loop mac mail main major make map mark master match
    max may merge meta miles min mock mod mode model module more name net new next nick nil node none not
    note now null object off old one only open ops option order other out output owner pack page parse part
    pass pat patch path penny pin ping pipe plus point pool pop port post print prod project proxy public
    pull push python query queue race random range raw ray react read ready red ref release remote renovate
    repo request reset rest result return review reviewer rich right rob role root rose route row ruby rule
    run runner rust safe sandy save scope script search security self send server service set shell should
    side sign simple size sky small snow some sort source spring sql src stack stage staging start state
    static status step stop store storm stream string style sub sum summer super support swift switch sync
    sys system tab table tag target task team temp test tester tests text that the then this thread time tmp
    todo token tool top trace tree true try two type unit unknown update url use user util val value var
    version view void wait was watch web when white who why will win with wood word work worker write yes
    you young zero
    """.split()  # noqa: SIM905
)


def is_a_word(name: str) -> bool:
    """Also `user1` and `test_user`. No identifier has a hyphen, so `test-user` is a name."""
    parts = re.split(r"[\d_]+", name.lower())
    return (len(name) < 3 and name.isascii()) or _WORDS.issuperset(filter(None, parts))
