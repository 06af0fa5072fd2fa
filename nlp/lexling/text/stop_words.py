"""Words that say nothing of a text's subject. Those of one or two letters, and lone Han characters, need no listing."""

_ENGLISH = """
able about above according across actually after again against all almost along already also although always among
and another any anyone anything are aren't around away back became because become becomes been before behind being
below between both but came can can't cannot come comes could couldn't did didn't does doesn't doing don't done down
during each either else enough etc even ever every everyone everything few first for from further get gets getting
give given gives goes going gone got had hadn't has hasn't have haven't having he'd he'll her here hers herself him
himself his how however i'd i'll i'm i've instead into isn't it'll its itself just last later least less let like
likely little lot made make makes making many may maybe might more most mrs much must myself need needs neither never
new next none nor not nothing now off often once one ones only onto other others otherwise our ours ourselves out
over own per perhaps put quite rather really said same say says second see seem seems seen several shall she she'd
she'll should shouldn't since some someone something sometimes still such take taken takes than that that'll the their
theirs them themselves then there therefore these they they'd they'll they're they've thing things this those though
three through thus together told too toward towards two under unless until upon use used uses using usually various
very via want wants was wasn't way ways we'd we'll we're we've well went were weren't what whatever when whenever where
whereas whether which while who whom whose why will with within without won't would wouldn't yes yet you you'd you'll
you're you've your yours yourself
"""
_ROMANCE = """
ainda algo ante aos aquí así aussi aux avec avoir cada ces cette com comme como con cual cuando dans das del depuis des
desde donde dos ela elas ele eles ella elle ellos entre eran esa ese essa esse est esta estar este esto está están estão
être été foi fue han hasta hay ils isso las les leur los mais mas même mesmo muito muy más nas nem nos nous não où par
para pas pela pelo pero peut plus pode por porque pour puede qual quando que qui qué sans sem ser ses seu sido sin sobre
sont sua sur sus são también também tem tiene todo todos tous tout très uma una une uno você vous
"""
_GERMAN = """
aber alle als auch auf aus bei bis das dass dem den der die dies diese dieser durch ein eine einem einen einer eines
für haben ich ihr ihre ist kann können mit nach nicht noch nur oder sein sich sie sind über und vom von vor wenn werden
wie wir wird wurde zum zur
"""
_CHINESE_AND_JAPANESE = """
一个 一些 一种 不是 为了 也是 他们 以及 但是 你们 使用 其中 其他 可以 可能 因为 因此 如果 它们 对于 就是 已经
我们 或者 所以 所有 没有 由于 而且 自己 虽然 还是 这个 这些 这样 这种 进行 通过 那么 都是 需要 一個 他們 已經 我們
沒有 這個 這些 進行 通過 場合 必要 很多 很大 非常 現在 现在 自分 今回
"""
ENGLISH_STOP_WORDS = frozenset(_ENGLISH.split())
STOP_WORDS = ENGLISH_STOP_WORDS.union((_ROMANCE + _GERMAN + _CHINESE_AND_JAPANESE).split())
