{{ declared_part('fit_flows', 'wards') }}
