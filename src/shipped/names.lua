-- The names in the base rules. One that a run lacks counts as removed, and not as misspelt.
-- `make shipped` wrote this.
return {
  ["(families)"] = [[ chronicle common cultures disasters ecology empires faiths import placement places provinces
    routes rulers terrain towns villages wars zoom]],
  ["_renderer"] = [[ map]],
  ["action"] = [[ _choose_all_swatches _chronicle_book _drainage _zoom_focus add_houses add_relief annex at_war
    attack cede change_tiles coin_name declare_war empire_advantages empire_scale empire_share empire_wars
    empires_living end_treaty found_culture found_empire found_province found_town found_village give_land
    give_province make_peace make_treaty move_capital name_settlement play_card provinces_of reshape_land routes_of
    ruler_of set_tile split_empire start_disaster strike_town]],
  ["advantage"] = [[ deposits fortune houses ruler trade unrest war_allies war_tribute]],
  ["biome"] = [[ cold_desert glacier grassland hot_desert marine savanna taiga temperate_deciduous_forest
    temperate_rainforest tropical_rainforest tropical_seasonal_forest tundra wetland]],
  ["card"] = [[ bonfire cold_front heatwave]],
  ["culture_cost"] = [[ biome biome_change coast height river]],
  ["culture_taste"] = [[ coast cold dry high lakeside plenty warm wild]],
  ["culture_type"] = [[ generic highland hunting lake naval nomadic river]],
  ["deposit"] = [[ aluminum_in_hills aluminum_in_wastes aluminum_on_plains banana_in_jungle banana_in_marsh bison
    cattle coal_in_hills coal_on_grassland coal_on_plains deer_in_forest deer_in_forest_hills deer_in_taiga
    deer_on_tundra fish horses_in_desert horses_on_grassland horses_on_plains horses_on_tundra iron_in_desert
    iron_in_forest iron_in_forest_hills iron_in_hills iron_in_taiga iron_on_pasture iron_on_tundra large_sea_oil
    marble oil_in_desert oil_in_jungle oil_in_marsh oil_on_tundra oil_under_snow sheep small_sea_oil stone_in_desert
    stone_in_hills stone_on_grassland stone_on_plains stone_on_snow stone_on_tundra upland_banana upland_cattle
    upland_forest_deer upland_sheep upland_tundra_deer upland_wheat uranium_in_desert uranium_in_hills
    uranium_in_jungle_hills uranium_on_pasture uranium_on_tundra wheat_in_desert wheat_on_plains]],
  ["disaster"] = [[ blaze drought famine flood plague thunderstorm wildfire]],
  ["epithet"] = [[ afflicted brief conqueror convert exile great last loser old peaceful seafarer]],
  ["era"] = [[ decline dominion founding plagues prophets quiet rise sails sundering wars]],
  ["event"] = [[ _court_unseated _edited _ties_lapsed _treaty_expired _zooming any battle capital_destroyed
    capital_lost card_played colony_founded disaster_started disaster_struck empire_converted empire_fell
    empire_founded empire_great empire_restored empire_split faith_ended faith_founded finished generated
    great_disaster harvest_failed land_changed land_noted land_taken outbreak_ended reign_ended renamed resumed
    route_blocked route_closed route_opened town_abandoned town_founded town_grew town_relieved town_stricken
    town_suffers town_taken treaty_ended treaty_signed turn village_destroyed village_founded war_declared war_ended
    war_joined zoomed]],
  ["explanation"] = [[ biome culture diplomacy faith history land province resource routes ruler strength town]],
  ["export"] = [[ chronicle civ5 csv freeciv gazetteer geojson gif heightmap hexcrawl html json png save svg tiled
    unciv wesnoth]],
  ["feature"] = [[ atoll flood_plains forest ice jungle marsh oasis]],
  ["government"] = [[ clans confederacy horde monarchy republic]],
  ["grievance"] = [[ culture faith hardship]],
  ["hexcrawl_entry"] = [[ capital crossing hamlet history land nearby realm resource ruin ruined_town rumours town
    travel wonder]],
  ["hook"] = [[ _abandoned_routes _changed_cultures _changed_game_view _changed_places _changed_provinces
    _changed_resistance _changed_tiles _cut_routes _deeds _destroyed_capitals _drowned_faiths _drowned_villages
    _edited_empires _eras _expired_treaties _first_places _great_disasters _lapsed_ties _last_empire_census
    _last_rulers _late_provinces _moved_courts _renamed_in_chronicle _renamed_rulers _renamed_starts _renamed_towns
    _renamed_wars _sights _split_provinces _unseated_realms _wars_of_the_fallen _zoomed_chronicle _zoomed_empires
    _zoomed_game_view _zoomed_land _zoomed_names _zoomed_neighbors _zoomed_outbreaks _zoomed_provinces
    _zoomed_resistance _zoomed_routes _zoomed_tiles _zoomed_upkeep _zoomed_wars chronicle contagion disgrace founders
    prophets ruined_villages stricken_towns town_capitals town_deaths town_ruins war_deaths war_dynasties war_revolts
    war_scores war_sieges zoom_details]],
  ["impact"] = [[ bonus city_state fish luxury marble strategic wonder]],
  ["json_key"] = [[ culture_rules fairness resources]],
  ["kind"] = [[ _renderer action advantage biome card conquest_odds culture_cost culture_taste culture_type deposit
    disaster epithet era event explanation export feature government grievance hexcrawl_entry hook impact json_key
    kind label landscape layer line list locale mark measure obstacle paint peace_term player plot region_type
    resource setting size sound_family stage summary surface symbol system tale terrain thumbnail tile trait
    treaty_kind tuning view village_type war_motive wonder yields]],
  ["label"] = [[ continents islands lakes provinces ranges rivers seas]],
  ["landscape"] = [[ cold_desert glacier grassland hot_desert jungle rainforest savanna seasonal_jungle taiga tundra
    wetland woodland]],
  ["layer"] = [[ _climate _coldest_month _costly_flux _disaster_claimed _disaster_lasts _disaster_reach
    _disaster_stands _disaster_tries _empire_counted _green _impassable _jungle_belt _placed_by _struck _terrain_fall
    _terrain_swing _town_harvest _usable _vacant _village_harmed _warmest_month _waste _worth amount biome body_size
    bonus_impact by_large_lake by_sea city_state_impact climate climate_baseline coast_distance coastal coldest_month
    continent_type culture deposit disaster disaster_age downstream dry_neighbors elevation empire faith feature
    fish_impact flux fresh green_level ground height houses landmark landmass latitude luxury_impact marble_impact
    moisture on_isle place plot population province rainfall region resistance resource river riverside site
    strategic_impact surface temperature terrain tile town town_rank townsfolk trade traffic travel_days tropical
    village_charge village_kept village_type warmest_month water_level water_neighbors wonder_impact]],
  ["line"] = [[ road_trade roads sea_lanes sea_trade treaties wars zoom_tracks]],
  ["list"] = [[ city_states cultures empires events faiths places provinces regions routes ruins rulers shortfalls
    starts towns treaties wars wonders zoom_fords zoom_tracks]],
  ["locale"] = [[ anywhere coast desert forest hills ice in_range isle jungle lake marsh mountains named_isle
    near_lake near_range near_river near_sea other_biome other_tile pines plains river sea shore tundra]],
  ["mark"] = [[ capitals city_states conifers disasters dunes game_hills game_mountains hills holy_towns homelands
    living_conifers living_palms living_trees mountains palms reeds resources ruins starts towns trees villages wars
    wonders]],
  ["measure"] = [[ alliances amount biome city_states claimed culture_type cultures disaster dynasties empires
    empires_founded fairness faiths feature lake_hexes land land_fairness landmasses largest_empire largest_faith
    largest_landmass largest_town provinces resource river_hexes roads ruined_towns sea_lanes shortfalls starts towns
    townsfolk trade vassals village_type villages war_years wars_declared wonder]],
  ["obstacle"] = [[ deserts great_rivers highlands ice mountains]],
  ["paint"] = [[ attackers biome_tints biomes cold_tiles defenders faded_tiles game_coast game_fade game_features
    game_mountains game_terrain haze height hot_tiles ice_caps ice_floes lakes land pack_ice parchment plants rock
    sea tiles]],
  ["peace_term"] = [[ submission tribute vassalage]],
  ["plot"] = [[ flat hills mountain water]],
  ["region_type"] = [[ desert forest grassland hills hybrid jungle plains tundra]],
  ["resource"] = [[ aluminum amber banana bison cattle citrus coal cocoa coffee copper coral cotton crab deer dyes
    fish furs gems gold horses incense iron ivory jade lapis marble oil olives pearls perfume salt sheep silk silver
    spices stone sugar tea tobacco truffles uranium whales wheat wine]],
  ["setting"] = [[ balance city_states climate cultures every_luxury growth_rate hex_km land latitude legendary_start
    paper picture_focus picture_grid picture_size picture_title picture_year players regions resources sea_level
    size_variety strategic_balance symmetry teams view white_metres wrap yields]],
  ["size"] = [[ duel huge large small standard tiny]],
  ["sound_family"] = [[ anvil birch cedar drums dunes fjord isles jade marble meadow mist monsoon olive starlight
    steppe tarn]],
  ["stage"] = [[ _check_players _check_starts _imported_biomes _imported_climate _imported_cultures
    _imported_drainage _imported_land _imported_names _imported_realms _imported_rivers _shortfall_totals
    _symmetric_biomes _symmetric_climate _symmetric_drainage _symmetric_elevation _symmetric_game_view
    _symmetric_height _symmetric_resources _symmetric_rivers biomes bonuses city_state_deposits city_state_support
    city_states climate_baseline coasts continent_types culture_centers culture_spread elevation fairness
    first_empires first_towns first_villages fish game_view hills_bonuses hollows luxuries luxury_roles
    major_deposits map_names minor_deposits moisture places population rainfall region_types regions resistance
    rivers ruins sea_deposits sea_level start_food start_support starts strategic_minimums temperature third_ring
    tile_adjustments tiles water_bodies wonders]],
  ["summary"] = [[ additions cultures empires land placement]],
  ["surface"] = [[ lake land sea]],
  ["symbol"] = [[ conifer diamond dot dune flame hill house palm peak reeds ring ruin square star storm sun tower
    tree triangle waves]],
  ["system"] = [[ _imported_upkeep _town_harvests climate_drift disasters empire_advance empire_census empire_splits
    empire_strength faiths lakes outbreak_ends province_census route_survey soil successions town_census villages
    war_councils war_landings war_peace war_vassals]],
  ["tale"] = [[ annexation battle_for_town battle_of_landing battle_of_turning battle_won calamity capital_ceded
    capital_fire capital_given_up capital_revolts capital_taken city_of_capital city_of_food city_of_trade
    city_of_water civil_war colony conquest contagion conversion extinct_house failed_harvest faith_of_survivors
    famine first_realm founding free_city free_city_moved free_city_ruined free_city_taken great_drought great_fire
    great_flood great_storm greatness holy_revolt hunger_revolt invasion land_resource land_ruin land_thunderstorm
    land_villages land_wildfire land_wonder lost_faith new_road new_sea_lane outbreak overthrow peace pestilence
    prophet reign reign_by_election reign_of_child reign_of_queen restoration reversal revolt ruined_capital
    ruined_town sacked_town schism small_secession spent_soil splinter stricken_town succession_war town_disaster
    town_fire treaty_made treaty_of_alliance treaty_of_cession treaty_of_inheritance treaty_of_marriage
    treaty_of_tribute treaty_of_union treaty_of_vassalage vanishing war_by_decree war_cut_short war_drawn
    war_for_ambition war_for_claim war_for_deposit war_for_enclave war_for_faith war_for_famine war_for_independence
    war_for_kin war_for_lost_province war_for_port war_for_revolt war_opening war_outgrown war_outlived
    war_without_peace war_won war_worn_out won_by_arms won_by_luck won_by_numbers won_by_ruler won_by_trade
    won_by_unrest]],
  ["terrain"] = [[ coast desert grassland lake ocean plains snow tundra]],
  ["thumbnail"] = [[ ground starts territories water]],
  ["tile"] = [[ desert forest grassland ice mountain playa sea steppe swamp water]],
  ["trait"] = [[ bookish brilliant devout foolish idle shrewd steadfast timid warlike]],
  ["treaty_kind"] = [[ alliance cession marriage peace tribute union vassalage]],
  ["tuning"] = [[ chronicle chronicle_war_words chronicle_words city_states civ5 climate continents coupling_details
    couplings cultures deposits empire_titles empires fairness faiths freeciv game_view green_climate heightmap
    luxuries map_animation map_ground map_labels map_sheet map_territories names noise_climate placement_sizes places
    population provinces regions relief richness routes ruins rulers sea_level seasons shores soil start_food
    start_support starts thumbnails tiled towns travel unciv viewer viewer_map villages wars water water_level
    wesnoth wonders zoom]],
  ["view"] = [[ biomes cultures empires faiths height provinces resources terrain trade wars]],
  ["village_type"] = [[ farming industrial plain]],
  ["war_motive"] = [[ ambition claim deposit enclave faith famine independence kin lost_province port revolt]],
  ["wonder"] = [[ crater high_peak lone_peak lost_city mesa reef sea_cliff sea_volcano]],
  ["yields"] = [[ freeciv standard]],
}
