---@meta
-- Generated from the rules by `make reference`.

---@alias Name.Kind string
---| "kind"|"stage"|"system"|"event"|"hook"|"action"|"layer"|"list"|"tuning"|"setting"|"size"|"export"|"measure"
---| "thumbnail"|"explanation"|"summary"|"surface"|"biome"|"culture_type"|"culture_taste"|"culture_cost"
---| "sound_family"|"plot"|"terrain"|"feature"|"landscape"|"region_type"|"impact"|"resource"|"deposit"|"wonder"
---| "yields"|"player"|"tile"|"disaster"|"card"|"village_type"|"conquest_odds"|"government"|"advantage"|"grievance"
---| "obstacle"|"trait"|"epithet"|"war_motive"|"peace_term"|"treaty_kind"|"tale"|"locale"|"era"|"hexcrawl_entry"
---| "json_key"|"view"|"paint"|"line"|"label"|"symbol"|"mark"

---@alias Name.Stage string
---| "elevation"|"sea_level"|"water_bodies"|"hollows"|"coasts"|"temperature"|"rainfall"|"rivers"|"moisture"
---| "biomes"|"population"|"culture_centers"|"culture_spread"|"places"|"map_names"|"game_view"|"regions"
---| "region_types"|"starts"|"start_support"|"wonders"|"luxury_roles"|"city_states"|"luxuries"|"major_deposits"
---| "city_state_deposits"|"minor_deposits"|"sea_deposits"|"strategic_minimums"|"fish"|"third_ring"|"hills_bonuses"
---| "bonuses"|"city_state_support"|"tile_adjustments"|"start_food"|"fairness"|"ruins"|"continent_types"
---| "climate_baseline"|"tiles"|"first_villages"|"resistance"|"first_empires"|"first_towns"

---@alias Name.System string
---| "climate_drift"|"soil"|"lakes"|"disasters"|"outbreak_ends"|"villages"|"town_census"|"route_survey"|"faiths"
---| "empire_strength"|"province_census"|"war_councils"|"war_vassals"|"empire_advance"|"war_landings"
---| "empire_splits"|"successions"|"war_peace"|"empire_census"

---@alias Name.Event string
---| "generated"|"turn"|"resumed"|"renamed"|"zoomed"|"finished"|"any"|"land_changed"|"disaster_started"
---| "disaster_struck"|"card_played"|"village_destroyed"|"village_founded"|"harvest_failed"|"town_stricken"
---| "town_relieved"|"outbreak_ended"|"town_suffers"|"town_founded"|"town_grew"|"town_abandoned"|"route_opened"
---| "route_blocked"|"route_closed"|"empire_founded"|"empire_split"|"empire_great"|"colony_founded"|"war_ended"
---| "land_taken"|"town_taken"|"capital_lost"|"empire_fell"|"empire_restored"|"reign_ended"|"faith_founded"
---| "empire_converted"|"faith_ended"|"war_declared"|"war_joined"|"battle"|"treaty_signed"|"treaty_ended"
---| "great_disaster"|"capital_destroyed"|"land_noted"

---@alias Name.Hook string
---| "town_ruins"|"town_capitals"|"town_deaths"|"founders"|"chronicle"|"contagion"|"ruined_villages"
---| "stricken_towns"|"disgrace"|"prophets"|"war_deaths"|"war_revolts"|"war_dynasties"|"war_sieges"|"zoom_details"

---@alias Name.Action string
---| "reshape_land"|"add_relief"|"coin_name"|"name_settlement"|"found_culture"|"change_tiles"|"play_card"
---| "set_tile"|"start_disaster"|"add_houses"|"found_village"|"found_town"|"strike_town"|"routes_of"|"move_capital"
---| "empires_living"|"empire_scale"|"empire_share"|"at_war"|"empire_wars"|"give_land"|"attack"|"found_empire"
---| "split_empire"|"empire_advantages"|"ruler_of"|"found_province"|"provinces_of"|"give_province"|"declare_war"
---| "make_peace"|"make_treaty"|"end_treaty"|"cede"|"annex"

---@alias Name.Layer string
---| "latitude"|"elevation"|"height"|"surface"|"landmass"|"body_size"|"coast_distance"|"water_neighbors"|"by_sea"
---| "temperature"|"rainfall"|"moisture"|"downstream"|"flux"|"river"|"biome"|"population"|"warmest_month"
---| "coldest_month"|"travel_days"|"culture"|"by_large_lake"|"on_isle"|"place"|"landmark"|"strategic_impact"
---| "luxury_impact"|"bonus_impact"|"fish_impact"|"city_state_impact"|"wonder_impact"|"marble_impact"|"plot"
---| "terrain"|"feature"|"resource"|"amount"|"fresh"|"coastal"|"riverside"|"tropical"|"continent_type"|"region"
---| "site"|"deposit"|"climate_baseline"|"climate"|"water_level"|"green_level"|"dry_neighbors"|"tile"|"houses"
---| "ground"|"disaster"|"disaster_age"|"village_kept"|"village_type"|"village_charge"|"town"|"townsfolk"
---| "town_rank"|"traffic"|"trade"|"empire"|"resistance"|"faith"|"province"

---@alias Name.List string
---| "cultures"|"places"|"regions"|"starts"|"city_states"|"wonders"|"ruins"|"shortfalls"|"towns"|"routes"|"empires"
---| "rulers"|"faiths"|"provinces"|"wars"|"treaties"|"events"|"zoom_tracks"|"zoom_fords"

---@alias Name.Tuning string
---| "seasons"|"climate"|"noise_climate"|"heightmap"|"shores"|"relief"|"continents"|"population"|"sea_level"
---| "travel"|"water"|"cultures"|"names"|"places"|"game_view"|"placement_sizes"|"regions"|"starts"|"fairness"
---| "start_support"|"start_food"|"richness"|"wonders"|"city_states"|"luxuries"|"deposits"|"ruins"|"green_climate"
---| "water_level"|"soil"|"villages"|"towns"|"routes"|"empire_titles"|"empires"|"couplings"|"coupling_details"
---| "rulers"|"faiths"|"provinces"|"wars"|"chronicle"|"chronicle_words"|"zoom"|"civ5"|"freeciv"|"map_animation"
---| "viewer_map"|"viewer"|"tiled"|"unciv"|"wesnoth"|"map_sheet"|"map_ground"|"map_territories"|"map_labels"
---| "thumbnails"|"chronicle_war_words"

---@alias Name.Setting string
---| "wrap"|"latitude"|"hex_km"|"climate"|"sea_level"|"white_metres"|"land"|"cultures"|"growth_rate"|"size_variety"
---| "players"|"city_states"|"resources"|"every_luxury"|"regions"|"strategic_balance"|"legendary_start"|"balance"
---| "teams"|"symmetry"|"yields"|"paper"|"view"|"picture_size"|"picture_title"|"picture_grid"|"picture_year"
---| "picture_focus"

---@alias Name.Size string
---| "duel"|"tiny"|"small"|"standard"|"large"|"huge"

---@alias Name.Export string
---| "chronicle"|"civ5"|"csv"|"freeciv"|"gazetteer"|"geojson"|"gif"|"heightmap"|"hexcrawl"|"html"|"json"|"png"
---| "save"|"svg"|"tiled"|"unciv"|"wesnoth"

---@alias Name.Measure string
---| "land"|"landmasses"|"largest_landmass"|"lake_hexes"|"river_hexes"|"biome"|"feature"|"cultures"|"culture_type"
---| "starts"|"city_states"|"shortfalls"|"wonder"|"resource"|"amount"|"villages"|"village_type"|"disaster"
---| "empires"|"empires_founded"|"claimed"|"largest_empire"|"fairness"|"land_fairness"|"towns"|"ruined_towns"
---| "townsfolk"|"largest_town"|"roads"|"sea_lanes"|"trade"|"dynasties"|"faiths"|"largest_faith"|"provinces"
---| "wars_declared"|"war_years"|"alliances"|"vassals"

---@alias Name.Thumbnail string
---| "ground"|"territories"|"water"|"starts"

---@alias Name.Explanation string
---| "land"|"biome"|"culture"|"resource"|"town"|"routes"|"ruler"|"province"|"strength"|"faith"|"diplomacy"
---| "history"

---@alias Name.Summary string
---| "land"|"cultures"|"placement"|"empires"|"additions"

---@alias Name.Surface string
---| "land"|"sea"|"lake"

---@alias Name.Biome string
---| "marine"|"hot_desert"|"cold_desert"|"savanna"|"grassland"|"tropical_seasonal_forest"
---| "temperate_deciduous_forest"|"tropical_rainforest"|"temperate_rainforest"|"taiga"|"tundra"|"glacier"|"wetland"

---@alias Name.CultureType string
---| "nomadic"|"highland"|"lake"|"naval"|"river"|"hunting"|"generic"

---@alias Name.CultureTaste string
---| "plenty"|"cold"|"warm"|"dry"|"high"|"wild"|"coast"|"lakeside"

---@alias Name.CultureCost string
---| "biome"|"biome_change"|"height"|"river"|"coast"

---@alias Name.SoundFamily string
---| "fjord"|"marble"|"isles"|"steppe"|"dunes"|"mist"|"birch"|"drums"|"cedar"|"olive"|"jade"|"monsoon"|"tarn"
---| "starlight"|"anvil"|"meadow"

---@alias Name.Plot string
---| "water"|"flat"|"hills"|"mountain"

---@alias Name.Terrain string
---| "grassland"|"plains"|"tundra"|"desert"|"snow"|"coast"|"ocean"|"lake"

---@alias Name.Feature string
---| "forest"|"jungle"|"marsh"|"flood_plains"|"oasis"|"ice"|"atoll"

---@alias Name.Landscape string
---| "hot_desert"|"cold_desert"|"savanna"|"grassland"|"seasonal_jungle"|"woodland"|"jungle"|"rainforest"|"taiga"
---| "tundra"|"glacier"|"wetland"

---@alias Name.RegionType string
---| "desert"|"tundra"|"jungle"|"forest"|"hills"|"plains"|"grassland"|"hybrid"

---@alias Name.Impact string
---| "strategic"|"luxury"|"bonus"|"fish"|"city_state"|"wonder"|"marble"

---@alias Name.Resource string
---| "banana"|"deer"|"sheep"|"cattle"|"wheat"|"bison"|"fish"|"stone"|"whales"|"pearls"|"crab"|"coral"|"gold"
---| "silver"|"copper"|"gems"|"salt"|"jade"|"amber"|"lapis"|"marble"|"citrus"|"cocoa"|"spices"|"silk"|"dyes"
---| "truffles"|"sugar"|"furs"|"wine"|"olives"|"coffee"|"tobacco"|"tea"|"perfume"|"cotton"|"incense"|"ivory"
---| "horses"|"iron"|"coal"|"oil"|"aluminum"|"uranium"

---@alias Name.Deposit string
---| "fish"|"upland_sheep"|"upland_banana"|"upland_tundra_deer"|"upland_wheat"|"upland_cattle"|"upland_forest_deer"
---| "deer_in_taiga"|"deer_on_tundra"|"wheat_in_desert"|"wheat_on_plains"|"banana_in_jungle"|"banana_in_marsh"
---| "cattle"|"bison"|"sheep"|"stone_on_grassland"|"stone_on_plains"|"stone_on_tundra"|"stone_in_desert"
---| "stone_in_hills"|"stone_on_snow"|"deer_in_forest"|"deer_in_forest_hills"|"marble"|"horses_on_grassland"
---| "horses_on_plains"|"horses_in_desert"|"horses_on_tundra"|"iron_in_hills"|"iron_on_pasture"|"iron_in_desert"
---| "iron_on_tundra"|"coal_in_hills"|"coal_on_grassland"|"coal_on_plains"|"oil_in_desert"|"oil_on_tundra"
---| "aluminum_in_hills"|"aluminum_in_wastes"|"aluminum_on_plains"|"uranium_in_jungle_hills"|"uranium_in_hills"
---| "uranium_on_tundra"|"uranium_in_desert"|"uranium_on_pasture"|"iron_in_forest_hills"|"iron_in_forest"
---| "iron_in_taiga"|"oil_in_marsh"|"oil_in_jungle"|"oil_under_snow"|"small_sea_oil"|"large_sea_oil"

---@alias Name.Wonder string
---| "reef"|"sea_volcano"|"lone_peak"|"high_peak"|"mesa"|"crater"|"sea_cliff"|"lost_city"

---@alias Name.Yields string
---| "standard"|"freeciv"

---@alias Name.Player string

---@alias Name.Tile string
---| "swamp"|"forest"|"grassland"|"steppe"|"desert"|"ice"|"mountain"|"water"|"playa"|"sea"

---@alias Name.Disaster string
---| "drought"|"flood"|"wildfire"|"thunderstorm"|"blaze"|"famine"|"plague"

---@alias Name.Card string
---| "heatwave"|"bonfire"|"cold_front"

---@alias Name.VillageType string
---| "plain"|"farming"|"industrial"

---@alias Name.ConquestOdds string

---@alias Name.Government string
---| "monarchy"|"republic"|"horde"|"clans"|"confederacy"

---@alias Name.Advantage string
---| "fortune"|"houses"|"deposits"|"trade"|"unrest"|"ruler"|"war_tribute"|"war_allies"

---@alias Name.Grievance string
---| "culture"|"hardship"|"faith"

---@alias Name.Obstacle string
---| "mountains"|"highlands"|"deserts"|"ice"|"great_rivers"

---@alias Name.Trait string
---| "brilliant"|"warlike"|"shrewd"|"steadfast"|"devout"|"bookish"|"idle"|"timid"|"foolish"

---@alias Name.Epithet string
---| "old"|"brief"|"peaceful"|"seafarer"|"convert"|"afflicted"|"loser"|"exile"|"conqueror"|"great"|"last"

---@alias Name.WarMotive string
---| "kin"|"faith"|"lost_province"|"deposit"|"port"|"famine"|"enclave"|"ambition"|"claim"|"revolt"|"independence"

---@alias Name.PeaceTerm string
---| "submission"|"vassalage"|"tribute"

---@alias Name.TreatyKind string
---| "peace"|"alliance"|"vassalage"|"tribute"|"marriage"|"cession"|"union"

---@alias Name.Tale string
---| "founding"|"first_realm"|"free_city"|"splinter"|"civil_war"|"revolt"|"holy_revolt"|"hunger_revolt"
---| "succession_war"|"small_secession"|"greatness"|"colony"|"invasion"|"restoration"|"peace"|"won_by_luck"
---| "won_by_numbers"|"won_by_arms"|"won_by_trade"|"won_by_ruler"|"won_by_unrest"|"war_outgrown"|"reversal"
---| "war_cut_short"|"capital_given_up"|"capital_ceded"|"capital_taken"|"capital_revolts"|"free_city_moved"
---| "vanishing"|"annexation"|"conquest"|"free_city_taken"|"calamity"|"town_disaster"|"great_drought"|"great_flood"
---| "great_fire"|"great_storm"|"ruined_capital"|"capital_fire"|"free_city_ruined"|"prophet"|"faith_of_survivors"
---| "schism"|"conversion"|"lost_faith"|"land_resource"|"land_ruin"|"land_thunderstorm"|"land_villages"
---| "land_wildfire"|"land_wonder"|"reign"|"reign_of_queen"|"reign_of_child"|"reign_by_election"|"extinct_house"
---| "overthrow"|"city_of_capital"|"city_of_food"|"city_of_trade"|"city_of_water"|"failed_harvest"|"spent_soil"
---| "stricken_town"|"town_fire"|"famine"|"pestilence"|"contagion"|"outbreak"|"ruined_town"|"sacked_town"
---| "new_road"|"new_sea_lane"|"treaty_made"|"treaty_of_alliance"|"treaty_of_marriage"|"treaty_of_vassalage"
---| "treaty_of_tribute"|"treaty_of_cession"|"treaty_of_union"|"treaty_of_inheritance"|"war_opening"
---| "war_by_decree"|"war_for_ambition"|"war_for_claim"|"war_for_deposit"|"war_for_enclave"|"war_for_faith"
---| "war_for_famine"|"war_for_independence"|"war_for_kin"|"war_for_lost_province"|"war_for_port"|"war_for_revolt"
---| "battle_won"|"battle_of_landing"|"battle_of_turning"|"battle_for_town"|"war_without_peace"|"war_won"
---| "war_worn_out"|"war_drawn"|"war_outlived"

---@alias Name.Locale string
---| "anywhere"|"plains"|"forest"|"jungle"|"pines"|"desert"|"marsh"|"tundra"|"other_biome"|"other_tile"|"river"
---| "shore"|"coast"|"hills"|"mountains"|"ice"|"isle"|"lake"|"sea"|"near_sea"|"near_lake"|"near_range"|"in_range"
---| "near_river"|"named_isle"

---@alias Name.Era string
---| "quiet"|"founding"|"sails"|"rise"|"decline"|"sundering"|"wars"|"dominion"|"plagues"|"prophets"

---@alias Name._Renderer string
---| "map"

---@alias Name.HexcrawlEntry string
---| "land"|"travel"|"town"|"capital"|"hamlet"|"realm"|"wonder"|"ruined_town"|"ruin"|"crossing"|"resource"|"nearby"
---| "history"|"rumours"

---@alias Name.JsonKey string
---| "culture_rules"|"fairness"|"resources"

---@alias Name.View string
---| "empires"|"terrain"|"biomes"|"cultures"|"trade"|"faiths"|"height"|"resources"|"provinces"|"wars"

---@alias Name.Paint string
---| "sea"|"lakes"|"ice_floes"|"pack_ice"|"land"|"plants"|"tiles"|"cold_tiles"|"hot_tiles"|"biome_tints"
---| "faded_tiles"|"rock"|"parchment"|"haze"|"ice_caps"|"biomes"|"height"|"game_terrain"|"game_coast"
---| "game_features"|"game_mountains"|"game_fade"|"defenders"|"attackers"

---@alias Name.Line string
---| "sea_lanes"|"roads"|"sea_trade"|"road_trade"|"treaties"|"wars"|"zoom_tracks"

---@alias Name.Label string
---| "provinces"|"seas"|"continents"|"ranges"|"rivers"|"lakes"|"islands"

---@alias Name.Symbol string
---| "diamond"|"dot"|"square"|"star"|"tower"|"triangle"|"ring"|"house"|"peak"|"hill"|"tree"|"conifer"|"palm"
---| "reeds"|"dune"|"ruin"|"flame"|"sun"|"storm"|"waves"

---@alias Name.Mark string
---| "conifers"|"trees"|"palms"|"living_conifers"|"living_trees"|"living_palms"|"hills"|"mountains"|"homelands"
---| "game_hills"|"game_mountains"|"starts"|"resources"|"ruins"|"wonders"|"city_states"|"reeds"|"dunes"|"villages"
---| "disasters"|"towns"|"capitals"|"holy_towns"|"wars"
