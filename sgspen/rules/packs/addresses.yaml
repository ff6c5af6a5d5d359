# Rules for US addresses, after the conventions of the US Postal Service, with usaddress's labels.
# Weights were tuned on validation labels. A token is a word with its punctuation.
format: 1
labels: [StreetName, AddressNumber, AddressNumberPrefix, AddressNumberSuffix, StreetNamePreModifier,
         StreetNamePreDirectional, StreetNamePreType, StreetNamePostType, StreetNamePostDirectional,
         StreetNamePostModifier, SubaddressType, SubaddressIdentifier, BuildingName, OccupancyType,
         OccupancyIdentifier, CornerOf, LandmarkName, PlaceName, StateName, ZipCode, ZipPlus4,
         CountryName, USPSBoxType, USPSBoxID, USPSBoxGroupType, USPSBoxGroupID,
         IntersectionSeparator, Recipient, NotAddress]
tokens: '\S+'

patterns:
  # The start of a token, and its end with any punctuation.
  s: '(?<!\S)\(?'
  e: '[.,;:)]*+(?!\S)'
  suffix:
    [alley, aly, avenue, ave, av, aven, avenu, boulevard, blvd, boul, bypass, byp, causeway, cswy,
     circle, cir, circ, court, ct, crt, crescent, cres, drive, dr, drv, expressway, expy, expwy,
     freeway, fwy, frwy, highway, hwy, hiway, hgwy, lane, ln, loop, parkway, pkwy, pky, pkway, pike,
     place, pl, plaza, plz, road, rd, square, sq, street, st, str, strt, terrace, ter, terr, trace,
     trce, trail, trl, turnpike, tpke, way, wy, xing]
  # Suffixes that are as often part of a name.
  weak_suffix:
    [bend, bnd, bluff, blf, branch, center, ctr, commons, cove, cv, creek, crossing, extension, ext,
     glen, gln, grade, green, grove, grv, gulch, heights, hts, hill, hollow, holw, knoll, landing,
     lndg, mall, manor, oval, park, pass, path, point, pt, ridge, rdg, route, rte, row, run, spur,
     turn, view, vw, vista, walk]
  compass: [n, s, e, w, ne, nw, se, sw, n.e, n.w, s.e, s.w, north, south, east, west, northeast,
            northwest, southeast, southwest, so]
  direction: '{{s}}{{compass}}{{e}}'
  state:
    [al, ak, az, ar, ca, co, ct, de, dc, fl, ga, hi, id, il, in, ia, ks, ky, la, me, md, ma, mi, mn,
     ms, mo, mt, ne, nv, nh, nj, nm, ny, nc, nd, oh, ok, or, pa, pr, ri, sc, sd, tn, tx, ut, vt, va,
     wa, wv, wi, wy, gu, vi, d.c, n.y, n.j, n.c, alabama, alaska, arizona, arkansas, california,
     colorado, connecticut, delaware, district of columbia, florida, georgia, hawaii, idaho,
     illinois, indiana, iowa, kansas, kentucky, louisiana, maine, maryland, massachusetts, michigan,
     minnesota, mississippi, missouri, montana, nebraska, nevada, new hampshire, new jersey,
     new mexico, new york, north carolina, north dakota, ohio, oklahoma, oregon, pennsylvania,
     puerto rico, rhode island, south carolina, south dakota, tennessee, texas, utah, vermont,
     virginia, washington, west virginia, wisconsin, wyoming, calif, fla, ill, mass, mich, penn]
  country: [us, usa, u.s.a, united states, united states of america]
  zip: '{{s}}\d{5}(?:-?\d{4})?{{e}}'
  tail: '(?: {{country}}{{e}})*$'
  unit: [apartment, apt, suite, ste, unit, floor, flr, fl, room, rm, lot, space, spc, trailer, trlr,
         condo, no]
  part: [building, bldg, bld, department, dept, tower, hangar, pier, slip, pmb, mail code, mail stop,
         mailstop, mc, ms, msc, bin, file, lockbox, lock box, lb]
  box: '{{s}}(?i:(?:p\.? ?o\.? ?|post office )?(?:box|drawer)|p\.?o\.?b|p\.? ?o){{e}}'
  rural_word: [rr, r.r, r r, r. r, rfd, hc, hcr, psc, cmr, rural route, star route, star rte, hc route,
               hwy contract route, highway contract route, rural, star, hwy contract, highway contract]
  route: [route, rte, rt]
  rural: '{{s}}(?:{{rural_word}}\.?(?: {{route}})?|{{route}}){{e}}'
  # A number or a letter that identifies something: 12, 4B, # 7, C.
  id: '(?:# )?(?:[^\s\d]{0,3}\d\S*|#\S+|[A-Za-z](?:-[A-Za-z])?{{e}})'
  ordinal: '{{s}}(?i:\d+(?:st|nd|rd|th)|first|second|third|fourth|fifth|ground){{e}}'
  floor: '(?i:floor|flr|fl){{e}}(?! \d)'
  building: [building, bldg, tower, towers, apartments, lofts, flats, townhomes, gardens, hall, center, centre]
  road_owner: [state, county, us, u.s, u. s, farm to market, ranch, township, cty, co]
  road_kind: [highway, hwy, route, rte, rt, interstate, sr, cr, fm, business, spur, county road,
              county rd, county highway, state road, state route, state highway, us highway]
  numbered_road: '{{s}}(?:(?:{{road_owner}}|{{state}})\.? {{road_kind}}|{{road_owner}}\.? (?i:road|rd)|{{road_kind}}|(?i:u\.?s)){{e}}(?<!,)'
  road_number: '(?:\d{1,4}[A-Za-z]?|[A-Za-z]\d\w*|([A-Z])\g<-1>?){{e}}'
  house: '{{s}}(?:\d[\d-]*[A-Za-z]?|[NSEW]\d+[NSEW]?\d*|(?i:one|two)){{e}}'

rules:
  # What a word can be
  house numbers have digits:
    {match: '{{s}}(?!(?i:one|two)\b)[^\s\d]+(?!\S)|{{ordinal}}', not_label: [AddressNumber, ZipCode, ZipPlus4], weight: 5}
  identifiers are short:
    match: '{{s}}(?!{{ordinal}})(?:\p{L}{3,}|{{suffix}}){{e}}'
    not_label: [OccupancyIdentifier, SubaddressIdentifier, USPSBoxID, USPSBoxGroupID, AddressNumberSuffix]
    weight: 4
  numbers are not names:
    {match: '{{s}}(?:\d[\d-]*[A-Za-z]?|#\S*){{e}}', not_label: [StreetName, BuildingName, LandmarkName, Recipient, NotAddress], weight: 1.5}
  towns and types have no digits:
    match: '[\d#]'
    not_label: [PlaceName, StreetNamePostType, StreetNamePreType, StreetNamePreModifier, CountryName, SubaddressType]
    weight: 5
  only compass points are directions:
    {match: '(?<!\S)(?!{{direction}})\S+', not_label: [StreetNamePreDirectional, StreetNamePostDirectional], weight: 6}
  only suffixes are street types:
    {match: '(?<!\S)(?!(?:{{suffix}}|{{weak_suffix}}){{e}})\S+', not_label: StreetNamePostType, weight: 2.5}
  only states are states:
    {match: '(?<!\S){{state}}{{e}}(*SKIP)(*FAIL)|(?<!\S)\S+', not_label: StateName, weight: 6}
  only unit words are units: {match: '(?<!\S)(?!\(?{{unit}}{{e}})\S+', not_label: OccupancyType, weight: 5}
  only part words are parts: {match: '{{s}}{{part}}{{e}}(*SKIP)(*FAIL)|\S+', not_label: SubaddressType, weight: 2.5}
  only box words are boxes:
    {match: '(?:{{box}}|{{rural}})(*SKIP)(*FAIL)|\S+', not_label: [USPSBoxType, USPSBoxGroupType], weight: 5}
  only road words come before a name:
    {match: '(?:{{numbered_road}}|{{s}}(?i:avenue|ave|rue|camino|calle|via|loop){{e}})(*SKIP)(*FAIL)|\S+', not_label: StreetNamePreType, weight: 4}
  only and joins streets: {match: '(?<!\S)(?!(?i:and|&|at|@)(?!\S))\S+', not_label: IntersectionSeparator, weight: 6}
  zip codes are long numbers: {match: '(?<!\S)(?!\d{4})\S+', not_label: ZipCode, weight: 4}

  # The last line
  town words: {match: '(?i)\b(?:fort|ft|mount|mt|san|los|las)\b(?=[^\d,]*,? {{state}}{{e}}(?: {{zip}})?$)(?!.* {{suffix}}{{e}} )', label: PlaceName, weight: 1}
  zip code: {match: '(?<=\p{L}.* )(?<!(?:{{box}}|{{s}}(?!{{state}}){{part}}|#) )(?:{{zip}}|\d{5}-\S*|(?<=,.* {{state}},? )\d{4}\S*)(?={{tail}})', label: ZipCode, weight: 5}
  four more digits: {match: '(?<={{state}},? \d{5},? )\d{4}$', label: ZipPlus4, weight: 7}
  state before a zip code: {match: '{{s}}{{state}}{{e}}(?= \d{4,5}(?:-?\d{4})?{{e}}(?:{{tail}}|(?<=\d{5}\S*)))', label: StateName, weight: 4}
  state at the end: {match: '(?<=\S+ \S+ )(?!{{suffix}}|{{compass}}{{e}}$){{state}}{{e}}(?={{tail}})(?<!{{ordinal}} \S+)', label: StateName, weight: 3}
  country: {match: '(?<=\S+ \S+ \S+ ){{country}}{{e}}{{tail}}', label: CountryName, weight: 8}
  town before the state:
    {match: '(?<!\S)(?!{{suffix}}{{e}})[^\s\d]+(?= {{state}}{{e}}(?: {{zip}})?{{tail}})', label: PlaceName, weight: 1.5}
  town between commas:
    {match: '(?<=, )(?!{{direction}} \S+ \S+ \S+ \S)[^\d,#]+(?=,? {{state}}{{e}}(?: {{zip}})?{{tail}}|, {{zip}}$)', label: PlaceName, weight: 1}
  st before a saint's name: {match: '(?i)\bst\.? (?=(?:louis|paul|peters\w*|charles|george|augustine|cloud|joseph|john|thomas)\b)', label: [PlaceName, StreetName], weight: 4}

  # The street
  a number opens the address: {match: '^{{house}}(?: [NSEW]\d+)?', label: AddressNumber, weight: 4}
  a number before a street:
    {match: '{{house}}(?= (?:{{direction}} \S|(?:[^\s,]+ ){1,3}{{suffix}}{{e}}))', label: AddressNumber, weight: 1.5}
  a number follows the recipient:
    {match: '^(?:(?!{{box}}|{{rural}}|{{unit}}|{{part}}|{{numbered_road}})[^\s\d#]+ ){2,}\K{{house}}(?= \p{L}\S* \S)', label: AddressNumber, weight: 3}
  a corner opens a crossing: {match: '(?i)\b(?:corner|intersection|junction) of\b', label: CornerOf, weight: 6}
  a fraction follows the number: {match: '(?<=^\d+ )(?:\d/\d|½)', label: AddressNumberSuffix, weight: 8}
  street suffix: {match: '{{s}}{{suffix}}{{e}}', label: [StreetNamePostType, StreetNamePreType], weight: 2.5}
  weak suffix: {match: '(?<={{house}} (?:[^\s,]+ ){1,3}){{weak_suffix}}{{e}}(?! (?:\S+ )?{{suffix}}{{e}})', label: [StreetNamePostType, PlaceName], weight: 1.5}
  direction after the number: {match: '(?<={{house}} ){{direction}}(?! {{suffix}}{{e}}(?: {{direction}})?(?:,|$))', label: StreetNamePreDirectional, weight: 2}
  direction: {match: '{{direction}}', label: [StreetNamePreDirectional, StreetNamePostDirectional], weight: 0.8}
  short direction after the suffix:
    {match: '(?<={{suffix}}[.,]* )(?i:[ns]\.?[ew]|[nsew]){{e}}', label: StreetNamePostDirectional, weight: 0.7}
  a spelled direction opens a town:
    {match: '(?<={{suffix}}[.,]* )(?i:north|south|east|west)(?= (?!{{unit}})\p{L}{3})', label: PlaceName, weight: 1.2}
  one compass point after a comma opens a town:
    {match: '(?<=, )(?i:north|south|east|west|[nsew]\.?)(?= \p{L}{3}[^\d,]*,)', label: PlaceName, weight: 2.5}
  a suffix ends a name: {split_after: '(?<=\d.* (?!{{direction}})\S+ ){{suffix}}{{e}}', out_of: StreetNamePostType, weight: -1}
  a town opens with no suffix: {split_before: '{{s}}(?!(?i:st)\b){{suffix}}{{e}}', into: PlaceName, weight: 3}
  a number ends a name:
    {split_after: '{{ordinal}}|{{numbered_road}} {{road_number}}(?! (?i:business|alt|bypass))', out_of: StreetName, weight: -1}
  an initial stands inside a name:
    {match: '(?<={{house}} (?:(?!{{suffix}})\p{L}+ ){1,3}){{direction}}(?= (?:\p{L}+ ){0,2}{{suffix}}{{e}})(?<!,)', label: StreetName, weight: 1.5}
  name before the suffix: {match: '(?<!^)(?<!\S)(?!{{direction}}|{{suffix}})[^\s,]+(?= {{suffix}}{{e}})', label: [StreetName, StreetNamePreType], weight: 1.5}
  numbered road: {match: '{{numbered_road}}(?= {{road_number}}(?!,? {{box}}))(?<!{{house}} (?:\S+ )?(?!{{direction}}|{{road_owner}}|{{state}}|(?i:old)\b)\p{L}{3,} \S+)', label: StreetNamePreType, weight: 3}
  its number is its name: {match: '(?:{{numbered_road}}|(?<={{house}} (?:{{direction}} )?)(?i:avenue|ave)\.?) \K(?:{{road_number}}|[A-Z]{2},)', label: [StreetName, USPSBoxGroupID], weight: 2.5}
  old is a modifier: {match: '(?i)\bold\b(?= {{numbered_road}} \d)', label: StreetNamePreModifier, weight: 9}
  two streets meet: {match: '(?<=^(?!{{house}} )(?:\S+ ){1,5})(?i:and|&|at|@)(?= (?:\S+ ){0,3}{{suffix}}{{e}}| \S+$)', label: IntersectionSeparator, weight: 9}

  # Units, buildings and boxes
  unit word: {match: '{{s}}{{unit}}{{e}}(?= {{id}})(?! {{zip}}{{tail}})|(?<={{ordinal}} ){{floor}}', label: OccupancyType, weight: 4}
  unit number: {match: '{{s}}{{unit}}\.? \K(?!{{zip}}{{tail}}){{id}}|{{ordinal}}(?= {{floor}})', label: OccupancyIdentifier, weight: 3}
  a hash opens an identifier:
    {match: '#(?: {{id}})?', label: [OccupancyIdentifier, SubaddressIdentifier, USPSBoxID, USPSBoxGroupID], weight: 3}
  part word: {match: '{{s}}{{part}}{{e}}(?= {{id}})(?! {{zip}}{{tail}})', label: SubaddressType, weight: 4}
  part number: {match: '{{s}}{{part}}\.? \K(?!{{zip}}{{tail}}){{id}}', label: SubaddressIdentifier, weight: 3}
  box word: {match: '{{box}}(?! \p{L}{4})', label: USPSBoxType, weight: 5}
  box number: {match: '{{box}} \K{{id}}', label: USPSBoxID, weight: 4}
  rural route: {match: '{{rural}}(?=(?: {{id}})? {{box}})|^(?i:rr|hcr?)\b', label: USPSBoxGroupType, weight: 5}
  rural route number: {match: '{{rural}} \K{{id}}(?= {{box}})', label: USPSBoxGroupID, weight: 5}
  building word:
    match: '{{building}}(?!\.? {{id}})'
    label: [BuildingName, StreetName, PlaceName]
    weight: 2
  a building stands between street and town:
    {match: '(?<=\d.* {{suffix}}[.,]*(?: {{direction}})? )(?!{{direction}}|{{suffix}}|{{unit}})[^\d,#]{5,},(?= [^\d,#]+, {{state}}{{e}})', label: BuildingName, weight: 2.5}
  landmark: {match: '(?i)^[^\d,]*\b(?:airport|mall|station|stadium|field|university|hospital)\b(?=,|$)', label: LandmarkName, weight: 2}
  recipient:
    {match: '(?i)\b(?:c/o|attn|attention)\b(?:[.:]? [^\s\d]+){0,3}|\b(?:inc|llc|ltd|corp|company)\b', label: Recipient, weight: 3}
  words before the number are the recipient:
    {match: '^(?:(?!{{box}}|{{rural}}|{{unit}}|{{part}}|{{numbered_road}})[^\s\d#]+ ){2,}(?={{house}} \S+ \S|{{box}}|{{rural}})', label: Recipient, weight: 1.5}

  # Structure
  a comma ends a field: {split_after: ',', weight: -1.5}
  a comma is not inside the street:
    {split_after: ',', into: [StreetNamePostType, StreetName, OccupancyIdentifier], weight: 1.5}
  one of each:
    contiguous: [AddressNumber, StreetName, StreetNamePreDirectional, StreetNamePreType, StreetNamePostType,
                 StreetNamePostDirectional, PlaceName, StateName, ZipCode, USPSBoxType, USPSBoxID, BuildingName, Recipient]
    weight: 2.5
  one word each:
    {label: [AddressNumber, StreetNamePreDirectional, StreetNamePostType, StreetNamePostDirectional, ZipCode], max_length: 1, weight: 3}
  names are short: {label: [StreetName, PlaceName, OccupancyIdentifier, USPSBoxID, SubaddressIdentifier, Recipient, BuildingName, LandmarkName], max_length: 2, weight: 0.4}
  a name follows the number:
    label: StreetName
    follows: [AddressNumber, AddressNumberSuffix, StreetNamePreDirectional, StreetNamePreType, StreetNamePreModifier, IntersectionSeparator]
    weight: 1.5
  a suffix follows the name: {label: StreetNamePostType, follows: [StreetName, StreetNamePostDirectional], weight: 2.5}
  a leading direction follows the number: {label: StreetNamePreDirectional, follows: [AddressNumber, AddressNumberSuffix, IntersectionSeparator], weight: 1.5}
  a trailing direction follows the street: {label: StreetNamePostDirectional, follows: [StreetName, StreetNamePostType], weight: 4}
  a part's number follows it: {label: SubaddressIdentifier, follows: SubaddressType, weight: 3}
  a box's number follows it: {label: USPSBoxID, follows: USPSBoxType, weight: 4}
  a route's number follows it: {label: USPSBoxGroupID, follows: USPSBoxGroupType, weight: 5}
  a state follows its town: {label: StateName, follows: PlaceName, weight: 1.5}
  what leads a street needs one:
    {label: [AddressNumber, StreetNamePreDirectional, StreetNamePreType, IntersectionSeparator], requires: StreetName, weight: 2.5}
  the name comes after what leads it:
    {label: [AddressNumber, StreetNamePreDirectional, StreetNamePreType], before: StreetName, weight: 2}
  the last line comes last:
    label: [AddressNumber, StreetName, StreetNamePostType, StreetNamePostDirectional, OccupancyType,
            OccupancyIdentifier, USPSBoxID, BuildingName, LandmarkName]
    before: [PlaceName, StateName, ZipCode]
    weight: 2
  town before state and zip code: {label: [PlaceName, StateName], before: [StateName, ZipCode], weight: 3}
  a town comes with its state: {label: PlaceName, requires: [StateName, ZipCode], weight: 1}
  a street has a type: {label: StreetName, requires: [StreetNamePostType, StreetNamePreType], weight: 0.5}
  a bare unit costs: {segment: [OccupancyIdentifier, SubaddressIdentifier, USPSBoxGroupType], weight: 0.5}
  names need evidence: {segment: [Recipient, BuildingName, LandmarkName], weight: 1.8}
  rare labels need more:
    segment: [AddressNumberPrefix, AddressNumberSuffix, StreetNamePreModifier, StreetNamePostModifier, CornerOf,
              ZipPlus4, CountryName, IntersectionSeparator, NotAddress]
    weight: 5
  rare labels are short:
    label: [AddressNumberPrefix, AddressNumberSuffix, StreetNamePreModifier, StreetNamePostModifier, CornerOf, ZipPlus4, NotAddress]
    max_length: 1
    weight: 3
