# Words for scripts/invent_sample.py. Entries are parted by commas.
nouns: >-
  abbeys, accents, acids, airports, algae, alloys, almanacs, anchors, antennas, apprentices, aquifers,
  archives, arteries, auctions, bacteria, bakeries, ballads, ballots, banks, barley, barns, batteries,
  beetles, bells, bicycles, blisters, borders, bridges, budgets, buffers, cables, caches, calendars,
  canals, caravans, castles, cattle, caves, cells, ceramics, charters, children, chimneys, choirs,
  circuits, cities, classrooms, clinics, clocks, clouds, coins, comets, compilers, contracts, corals,
  courts, crabs, crops, crowds, crystals, dams, debts, deltas, deserts, dialects, diaries, diets, drones,
  droughts, dunes, dyes, earthquakes, eels, elections, embryos, empires, engines, enzymes, epidemics,
  errors, estuaries, fables, factories, families, farmers, fences, ferns, festivals, fevers, fibres,
  filters, finches, floods, forests, fossils, fractures, frogs, fungi, furnaces, galaxies, games,
  gardens, genes, gestures, glaciers, grammars, granaries, graphs, guilds, harvests, hedges, herons,
  hospitals, households, hymns, images, infants, inks, insects, islands, juries, kernels, kidneys, kilns,
  kitchens, labels, lakes, languages, lasers, lattices, ledgers, legends, lenses, libraries, lichens,
  lungs, magnets, markets, marshes, meadows, membranes, merchants, migrants, miners, mirrors, models,
  monks, mosaics, mountains, muscles, museums, networks, neurons, novels, nurses, oaks, oceans, operas,
  orbits, orchards, otters, oysters, parishes, particles, patients, pendulums, pensions, pigments,
  pilgrims, pilots, pipelines, poems, pollen, polymers, ponds, prices, prisons, proofs, proteins,
  proverbs, pumps, puzzles, quarries, queries, queues, railways, reefs, riddles, rituals, rivers, roads,
  robots, rumours, sailors, salmon, satellites, schedules, scribes, seeds, sensors, sermons, sheep, ships,
  signals, soils, soldiers, songs, sparrows, spiders, statues, storms, strikes, suburbs, swarms, tariffs,
  taxes, teachers, temples, tenants, tendons, textiles, theatres, timber, tombs, tools, towns, traders,
  treaties, trees, tumours, tunnels, turbines, twins, vaccines, valleys, verbs, vineyards, violins,
  volcanoes, voters, vowels, wages, walls, wasps, waves, weavers, wells, wetlands, whales, wheat, wolves
adjectives: >-
  abandoned, acoustic, acute, adaptive, alpine, ancient, arctic, atomic, baroque, bilingual, blind,
  bounded, brittle, broken, buried, cheap, chronic, civic, coastal, cold, colonial, compact, convex,
  crowded, deep, dense, digital, distant, domestic, dry, early, elastic, electric, empty, exact, famous,
  feudal, finite, floating, foreign, forgotten, fragile, frozen, gentle, global, heavy, hidden, hollow,
  humid, hybrid, imperial, informal, inland, invisible, large, late, lazy, linear, local, lost, lunar,
  magnetic, marine, medieval, minimal, mixed, mobile, modern, narrow, native, noisy, nomadic, northern,
  open, optical, ordinary, painted, parallel, partial, polar, poor, porous, private, public, quiet,
  random, rapid, rare, remote, restless, robust, rural, sacred, safe, seasonal, secret, shallow, shared,
  silent, simple, slow, small, soft, solar, sparse, spoken, stable, thermal, thin, tropical, uncertain,
  unequal, urban, viral, volatile, wandering, warm, weak, wild, wooden, young
actions: >-
  avoiding, balancing, breeding, building, charting, choosing, cleaning, comparing, cooling, dating,
  designing, detecting, drawing, estimating, explaining, feeding, finding, following, forecasting,
  funding, governing, growing, guarding, healing, hearing, imagining, joining, keeping, learning,
  listing, making, managing, measuring, mending, modelling, moving, naming, predicting, pricing,
  protecting, ranking, reading, remembering, restoring, rethinking, sampling, saving, selling, sharing,
  simulating, sorting, teaching, testing, timing, tracing, tracking, treating, watching, weighing
aspects: >-
  account, anatomy, atlas, birth, census, chemistry, cost, critique, decline, design, diffusion,
  economics, effect, ethics, evolution, failure, future, geography, geometry, growth, guide, influence,
  limit, logic, meaning, measurement, memory, method, origin, politics, portrait, problem, recovery, rise,
  role, shape, spread, structure, study, survival, theory, treatment, value
prepositions: >-
  about, across, after, against, along, among, and, before, between, beyond, by, for, from, in, near,
  on, through, under, with, without
subjects: >-
  Acoustics, Agriculture, Algebra, Anthropology, Archaeology, Architecture, Astronomy, Automation,
  Biology, Botany, Cardiology, Chemistry, Climate, Cognition, Computing, Demography, Dentistry, Design,
  Economics, Education, Energy, Engineering, Epidemiology, Finance, Folklore, Forestry, Genetics,
  Geology, Graphics, Health, History, Hydrology, Informatics, Law, Linguistics, Logic, Management,
  Materials, Mathematics, Mechanics, Medicine, Music, Navigation, Nursing, Nutrition, Optics, Pathology,
  Philosophy, Physics, Planning, Policy, Psychology, Robotics, Security, Sociology, Software,
  Statistics, Surgery, Systems, Transport, Vision, Zoology
abbreviations: >-
  Acoust, Agric, Am, Anat, Ann, Appl, Arch, Behav, Biol, Bot, Br, Bull, Cardiol, Chem, Clin, Comput,
  Dent, Dev, Econ, Educ, Eng, Environ, Eur, Exp, Genet, Geol, Hist, Int, Lett, Mater, Math, Mech, Med,
  Neurol, Nurs, Nutr, Pediatr, Phys, Pract, Psychol, Res, Rev, Sci, Soc, Stat, Surg, Syst, Ther, Vet, Zool
given: >-
  Aaron, Abena, Adele, Ahmed, Aiko, Alan, Alice, Amara, Anders, Anita, Arjun, Astrid, Beatriz, Boris,
  Bruno, Carla, Carmen, Chen, Clara, Colin, Daniel, Daria, Dmitri, Elena, Emeka, Emil, Erik, Esther, Farid,
  Fatima, Felix, Fiona, Frank, Gloria, Goran, Grace, Hana, Hassan, Helen, Henrik, Hugo, Ingrid, Irene, Isaac,
  Ivan, James, Janet, Jonas, Jorge, Julia, Karen, Kenji, Kofi, Lars, Laura, Leila, Leon, Louise, Marco,
  Maria, Martin, Mei, Miriam, Nadia, Neil, Nina, Noah, Olga, Omar, Oscar, Pablo, Paula, Peter, Priya, Rachel,
  Rafael, Ravi, Rosa, Ruth, Samir, Sara, Simon, Sofia, Stefan, Tariq, Teresa, Thomas, Uma, Vera, Victor,
  Walter, Wanda, Xavier, Yara, Yusuf, Zofia
name_starts: >-
  Ab, Al, An, Ash, Bal, Bel, Bor, Cal, Car, Chal, Dal, Dor, Dun, El, Es, Fal, Fen, Gal, Gor, Hal, Hol, Il,
  Is, Jan, Jor, Kal, Kes, Kor, Lin, Lom, Mar, Mel, Mor, Nak, Nor, Ok, Or, Pal, Pren, Quin, Ras, Ros, Sal,
  Stan, Tam, Thor, Ul, Var, Vos, Wen, Whit, Yar, Zel
name_ends: >-
  ada, ani, ard, berg, bury, by, combe, dale, den, eau, ek, ell, enko, er, escu, etti, ez, ford, gren,
  ham, ic, ier, imoto, in, ini, is, ke, land, ley, low, man, mont, o, onye, ov, quist, rick, sen, ski,
  son, stein, ton, u, ura, well, wick, win, wood, worth, y
cities: >-
  Amsterdam, Athens, Barcelona, Beijing, Berlin, Boston, Brussels, Budapest, Cambridge, Chicago,
  Copenhagen, Dublin, Edinburgh, Geneva, Helsinki, Kyoto, Lisbon, London, Madrid, Melbourne, Montreal,
  Munich, New York, Oxford, Paris, Philadelphia, Prague, Rome, San Diego, San Francisco, Seattle, Seoul,
  Singapore, Stockholm, Sydney, Tokyo, Toronto, Vancouver, Vienna, Warsaw, Zurich
regions: >-
  Austin/TX, Cambridge/MA, Denver/CO, Ithaca/NY, Kyoto/Japan, Leeds/UK, Lyon/France, Pisa/Italy,
  Portland/OR, San Jose/CA, Uppsala/Sweden, Bonn/Germany
months: January, February, March, April, May, June, July, August, September, October, November, December
