"""Facts about college team names that Kaggle's spellings table lacks."""

_NICKNAMES = """
49ers aggies anteaters aztecs badgers beach beacons bearcats bearkats bears beavers bengals
biggreen bigred billikens bison bisons blackbears blackbirds blackknights blazers bluedemons
bluedevils bluehens bluehose bluejays blueraiders bobcats boilermakers bonnies braves broncos
broncs bruins buccaneers buckeyes buffaloes bulldogs bulls cardinal cardinals catamounts cavaliers
chanticleers chargers chippewas colonels colonials commodores cornhuskers cougars cowboys cowgirls
coyotes crimson crimsontide crusaders cyclones deltadevils demondeacons demons dolphins dons
dragons ducks dukes eagles explorers falcons fightinbluehens fightingcamels fightinghawks
fightingillini fightingirish flames flyers friars gaels gamecocks gators gauchos goldenbears
goldeneagles goldenflashes goldengophers goldengriffins goldengrizzlies goldenhurricane
goldenlions goldenpanthers gophers governors greatdanes greenwave greyhounds grizzlies hatters
hawkeyes hawks highlanders hilltoppers hokies hoosiers hornedfrogs hornets hoyas hurricanes huskies
islanders jackrabbits jaguars jaspers jayhawks kangaroos keydets knights ladybears ladyvols
ladyvolunteers lakers lancers leathernecks leopards lions lobos longhorns lopes antelopes
lumberjacks mastodons matadors mavericks meangreen midshipmen miners minutemen mocs monarchs
mountaineers mountainhawks musketeers mustangs nittanylions norse orange ospreys owls paladins
panthers patriots peacocks penguins phoenix pilots pioneers pirates pride privateers purpleaces
purpleeagles quakers racers ragincajuns raiders rainbowwarriors ramblers rams rattlers razorbacks
rebels redbirds redflash redfoxes redhawks redraiders redstorm redwolves retrievers revolutionaries
riverhawks roadrunners rockets roos royals runninbulldogs saints salukis scarletknights
screamingeagles seahawks seawolves seminoles sharks shockers skyhawks sooners spartans spiders
stags sundevils sycamores tarheels terrapins terriers texans thunderbirds thunderingherd tigers
titans tommies toreros trailblazers tribe tritons trojans utes vandals vaqueros vikings volunteers
warhawks warriors waves wildcats wolfpack wolverines wolves yellowjackets zips
"""

NICKNAMES = frozenset(_NICKNAMES.split())

# Short forms from bookmakers and pool sites, each with the Kaggle names that it can mean.
_SHORT_FORMS = """
Abil Christian: Abilene Chr; App State: Appalachian St; AR Pine Bluff: Ark Pine Bluff
Arkansas LR: Ark Little Rock; Cal Irvine: UC Irvine; Cal Santa Barb: UC Santa Barbara
California San Diego: UC San Diego; Charleston Sou: Charleston So; Coll Charleston: Col Charleston
CSU Fullerton: CS Fullerton; E Tennessee St: ETSU; Fair Dickinson: F Dickinson; FAU: FL Atlantic
FDU: F Dickinson; Fla Gulf Coast: FGCU; Florida Gulf: FGCU; FSU: Florida St, Fresno St
G Wash: G Washington; Geo Washington: G Washington; GW: G Washington; JMU: James Madison
KSU: Kansas St, Kent, Kennesaw; Loyola: Loyola-Chicago, Loyola MD, Loy Marymount
Loyola Chi: Loyola-Chicago; Miami: Miami FL, Miami OH; Miami Hurricanes: Miami FL
Miami RedHawks: Miami OH; Mid Tennessee: MTSU; MSM: Mt St Mary's; N Iowa: Northern Iowa
N Mexico St: New Mexico St; ND State: N Dakota St; NM State: New Mexico St; No Colorado: N Colorado
No Illinois: N Illinois; NW State: Northwestern LA; OSU: Ohio St, Oklahoma St, Oregon St
Queens University: Queens NC; R Morris: Robert Morris; So Carolina St: S Carolina St
So Illinois: S Illinois; St Joe's: St Joseph's PA; Tennessee Chat: Chattanooga
Tex San Antonio: UT San Antonio; Texas So: TX Southern; TX San Antonio: UT San Antonio
UL Lafayette: Louisiana; UL Monroe: ULM; URI: Rhode Island; UT Rio Grande Valley: UTRGV
UVA: Virginia; Wisc Green Bay: WI Green Bay; Wisc Milwaukee: WI Milwaukee
Washington University: a school outside Division I
"""

SHORT_FORMS = {
    short: meanings.split(", ")
    for item in _SHORT_FORMS.strip().replace("\n", "; ").split("; ")
    for short, meanings in [item.split(": ")]
}
