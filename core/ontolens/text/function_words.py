"""Words that carry grammar and no subject matter, as `tokens.fold` writes them."""

FUNCTION_WORDS = {
    "en": """a about after all also am an and another any anyone anything are as at be because been before
        being between both but by can cant could did didnt do does doesnt doing done dont each either else for
        from had has have having he her here hers him his how i if im in into is isnt it its itself ive just
        may me might more most much must my neither no nor not of on onto or other others our ours own please
        same shall she should so some someone something such than that the their theirs them then there these
        they this those through to too upon us very via was wasnt we were what when where whether which while
        who whom whose why will with would you your yours""",
    "de": """aber als am an auch auf aus bei das dass dem den der des die ein eine einem einen einer eines er
        es fur hat haben ich im in ist mit nach nicht oder sich sie sind uber um und vom von vor war was
        welche welcher welches wer wie wir wird wo zu zum zur""",
    "es": """a al como con cual cuales de del donde el ella en es esta este fue ha la las le lo los mas no o
        para pero por que quien se si sin sobre son su sus un una y""",
    "fr": """a au aux avec c ce ces cette comment d dans de des du elle en est et il ils j je l la le les leur
        mais n ne nous on ou par pas pour qu que quel quelle quelles quels qui s sa se ses son sont sur un une
        vous""",
    "it": """a al alla che chi come con da dal dei del della delle di e gli ha i il in l la le lo ma nel nella
        non o per quale quali si sono su un una uno""",
    "nl": """aan als bij dat de die dit door een en er heeft het hij hoe ik in is maar met naar niet of om op
        over te uit van voor waar was wat welke wie zijn""",
    "pt": """a ao as com como da das de do dos e em foi mais mas na nao nas no nos o onde os ou para por qual
        que quem se sao seu sua um uma""",
    "ru": "а бы был в во да для до же за и из или к как кто на не но о об от по при с то у что это",
}
