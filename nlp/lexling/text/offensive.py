"""Slurs and obscenities, which are offered only to a writer who has used them."""

import re

_ANYWHERE = "fuck|shit(?!ake)|cunt|nigg(?:er|a(?!rd))|faggot|asshole|arsehole|cocksuck|bitch|whore|goddam"
_STEMS = """anus arse ass asswipe bastard beaner blowjob bollock boner boob bugger bullcrap chinaman chinamen chink
    clit cock coolie coon crap crappy cripple cum dago damn dammit darkey darkie darky dick dickhead dildo douche
    douchebag dumbass dyke fag gippo gook gyp gypsies gypsy halfbreed handjob hell homo honky hooker horny injun
    jackass jap jewess jigaboo jizz kaffir kike kraut midget mongoloid moron mulatto mulattoes negress negro
    negroes negroid nig octoroon paki pickaninnies pickaninny pikey piss polack poof poofter porn porno prick
    pussies pussy quadroon raghead redskin retard sambo schlong shemale skank slut slutty sodomite spastic spaz
    spic spick squaw tit titties titty towelhead trannies tranny turd twat wank wanker wetback wog wop yid"""
_INFLECTED = "crapp|bugger|damn|gypp|piss|retard|wank|whor"
_OFFENSIVE = re.compile(
    rf".*(?:{_ANYWHERE}).*|(?:{'|'.join(_STEMS.split())})(?:'?s)?|asses|(?:{_INFLECTED})(?:e[ds]|ing)"
)


def is_offensive(word: str) -> bool:
    """For a folded word."""
    return _OFFENSIVE.fullmatch(word) is not None
